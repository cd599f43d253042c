from accounts.models import Player
from games.tests import playing
from tests.browser.tab import PHONE
from tests.stack.forms import PASSWORD


def test_a_guest_takes_a_challenge_from_a_link_and_sends_one_back(visit, ada, settings):
    settings.SWEEPER_FAIR_PLAY = False
    recorded = playing.won_game(ada, 1_500)
    guest = visit(f"/games/{recorded.public_id}/challenge/")
    guest.expect("h1").to_have_text("ada cleared Easy in 1.500 s")
    guest.page.click("#new-game")
    guest.expect_status("playing")
    assert guest.game().mines == recorded.mines
    guest.expect("#ghost").to_contain_text("Recording")
    guest.expect("#ghost").to_have_attribute("data-progress", "1")
    guest.win()
    guest.expect("#ghost .own progress").to_have_attribute("value", "1")
    guest.expect("#comparison").to_contain_text("took 1.500 s")
    link = guest.page.input_value("#send-back")

    # As over plain HTTP, where a browser has neither.
    guest.page.evaluate("delete Navigator.prototype.clipboard; delete Navigator.prototype.share")
    guest.page.click("#share")
    guest.expect("#sharing [role=status]").not_to_be_empty()
    # A browser lets a page copy only soon after a press, and the dialog may have come late.
    guest.page.press("#copy-share-link", "Enter")
    guest.expect("#sharing").to_contain_text("Copied.")
    guest.expect("#share-link").to_have_value(link)
    assert guest.accessibility_faults() == []

    receiver = visit(link.removeprefix(guest.url), ada)
    receiver.expect("h1").to_contain_text("Guest cleared Easy")
    receiver.page.click("#new-game")
    receiver.expect_status("playing")
    assert receiver.game().mines == recorded.mines

    given_up = receiver.game().public_id
    other = receiver.second_tab(link.removeprefix(guest.url))
    other.page.click("#new-game")
    other.expect("#board").not_to_have_attribute("data-game", given_up)
    receiver.page.bring_to_front()
    receiver.expect("#board").to_have_attribute("data-game", other.game().public_id)


def test_a_guest_who_signs_up_to_keep_a_win_gets_its_result_and_link(visit, ada, settings):
    settings.SWEEPER_FAIR_PLAY = False
    guest = visit(f"/games/{playing.won_game(ada, 1_500).public_id}/challenge/")
    guest.page.click("#new-game")
    guest.expect_status("playing")
    guest.win()
    link = guest.page.input_value("#send-back")
    guest.look()
    guest.page.click("#keep a")
    fields = {"username": "bea", "email": "bea@example.org"}
    for name, value in (fields | {"password1": PASSWORD, "password2": PASSWORD}).items():
        guest.page.fill(f"#sign-up [name={name}]", value)
    guest.page.press("#sign-up [name=password2]", "Enter")
    guest.expect(".player-name").to_have_text("bea")
    guest.expect("#comparison").to_contain_text("took 1.500 s")
    guest.expect("#send-back").to_have_value(link)
    assert guest.game().player.username == "bea"


def test_the_pace_runs_with_the_clock_and_leaves_the_board_where_it_is(visit, ada, settings):
    settings.SWEEPER_FAIR_PLAY = False
    playing.won_game(ada, 1_500)
    tab = visit("/play/?level=easy", ada, **PHONE)
    tab.look()
    tab.new_game()
    place = tab.page.locator("#board").bounding_box()
    tab.expect("#ghost").to_have_count(0)
    tab.page.click("#open-preferences")
    tab.page.select_option("#id_pace", "best")
    tab.page.keyboard.press("Escape")
    tab.expect("#ghost").to_contain_text("1.500 s")
    tab.expect("#ghost-edge").to_be_visible()
    tab.expect("#ghost").to_have_attribute("data-progress", "0")
    assert tab.page.locator("#board").bounding_box() == place
    tab.look()
    tab.page.touchscreen.tap(*tab.centre(40))
    tab.expect("#ghost").to_have_attribute("data-progress", "1")
    assert tab.game().ranked
    tab.wait_until(lambda: Player.objects.get(pk=ada.pk).pace == "best")
