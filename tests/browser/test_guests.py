import re

from django.contrib.sessions.models import Session
from playwright.sync_api import expect

from accounts.models import Player
from games.lessons.course import BOARDS_TO_FINISH
from games.lessons.ideas import provably_safe
from games.tests.playing import started_game, winning_tiles
from tests.browser.tab import PHONE
from tests.cast import PASSWORD, make_guest


def tap(tab, tile):
    tab.page.touchscreen.tap(*tab.centre(tile))


def clear_by_tapping(tab):
    tab.look()
    for tile in winning_tiles(tab.game()):
        tap(tab, tile)
    tab.expect_status("won")


def follow_menu(tab, name):
    tab.page.tap("#open-menu")
    tab.look()
    tab.page.locator("#site-menu").get_by_role("link", name=name, exact=True).tap()
    tab.look()


def test_a_visitor_on_a_phone_loses_learns_wins_and_keeps_the_time(visit):
    tab = visit("/", **PHONE)
    tab.page.tap("#try")
    tab.expect_status("ready")
    tab.look()
    tap(tab, 40)
    tab.expect_status("playing")

    # A first opening may prove no mine yet.
    safe = winning_tiles(tab.game())
    while (mine := proven_mine(tab.game())) is None:
        tap(tab, safe.pop(0))
        tab.settle()
    before = tab.tiles()
    tap(tab, mine)
    tab.expect_status("lost")
    tab.expect("#coach").to_contain_text("A proven mine")
    expect(tab.page.locator("#board [data-reason]").first).to_be_visible()

    tab.page.tap("#retry")
    tab.expect("#practice-note").to_be_visible()
    assert tab.tiles() == before
    clear_by_tapping(tab)

    follow_menu(tab, "Learn")
    tab.page.tap("a[data-lesson=numbers]")
    tab.page.wait_for_url("**/learn/numbers/")
    for cleared in range(BOARDS_TO_FINISH):
        tab.look()
        tab.page.tap("#next-board.primary" if cleared else "#new-game")
        tab.expect_status("playing")
        tab.look()
        while (board := tab.game()).is_in_progress:
            tap(tab, provably_safe(board.position)[0])
            tab.settle()
    tab.expect("#feedback").to_contain_text("You have finished this lesson")

    follow_menu(tab, "Play")
    tab.expect_status("ready")
    tap(tab, 40)
    tab.expect_status("playing")
    clear_by_tapping(tab)
    seconds = f"{tab.game().time_ms / 1000:.3f}"
    tab.expect("#keep").to_have_text("That would be 1st. Sign up to keep it.")

    tab.look()
    tab.page.tap("#keep a")
    fields = {"username": "ada", "email": "ada@example.org"}
    for name, value in (fields | {"password1": PASSWORD, "password2": PASSWORD}).items():
        tab.page.fill(f"#sign-up [name={name}]", value)
    tab.page.get_by_role("button", name="Sign up and play").tap()
    tab.expect("#result").to_contain_text("Personal best")

    follow_menu(tab, "Leaderboard")
    expect(tab.page.locator("#top3 li").first).to_contain_text(re.compile(f"ada.*{seconds}", re.S))
    ada = Player.everyone.get()
    assert list(ada.tallies.values_list("wins", "losses")) == [(1, 1)]
    assert list(ada.lessons.values_list("lesson", "boards")) == [("numbers", BOARDS_TO_FINISH)]


def proven_mine(game):
    """A closed tile beside a number that has only as many closed tiles as it counts."""
    for tile, look in enumerate(game.tiles):
        closed = [each for each in game.grid.around(tile) if game.tiles[each] == "."]
        if closed and look == str(len(closed)):
            return closed[0]
    return None


def test_nothing_is_stored_before_the_first_tap_which_is_never_lost(visit):
    tab, sent = visit("/try/"), []
    tab.page.on("websocket", lambda socket: socket.on("framesent", lambda text: sent.append(text)))
    tab.page.check("[name=level][value=hard]")
    tab.page.click("#new-game")
    tab.page.click("#open-preferences")
    tab.page.select_option("[name=theme]", "dark")
    tab.page.keyboard.press("Escape")
    with tab.page.expect_response("**/play/steps/"):
        tab.page.evaluate("dispatchEvent(new Event('game:sync'))")
    tab.expect_status("ready")
    tab.expect("#mines-left").to_have_text("99")
    tab.expect("#top3-panel").to_contain_text("Hard")
    assert (Player.everyone.count(), Session.objects.count()) == (0, 0)

    tab.page.route("**/play/steps/", lambda route: route.abort())
    tab.click(200)
    tab.expect("#activity").to_contain_text("Reconnecting")
    tab.page.on("dialog", lambda dialog: dialog.accept())
    tab.page.reload()
    tab.page.unroute("**/play/steps/")
    tab.expect_status("playing")

    assert (tab.game().level, tab.tiles()[200]) == ("hard", "0")
    tab.wait_until(lambda: any('"player":0' in text for text in sent))
    tab.lose()
    assert any('"reveal"' in text for text in sent)
    tab.wait_until(lambda: Player.everyone.get().theme == "dark")


def test_each_tip_comes_when_it_is_of_use_and_never_again(visit):
    game = started_game(guest := make_guest())
    tab = visit("/try/", guest, **PHONE)
    tab.expect("#first-tip").to_be_empty()
    safe = iter(winning_tiles(game))
    tap(tab, next(safe))
    tab.expect("#first-tip").to_contain_text("A number counts")
    assert tab.accessibility_faults() == []
    while "Hold its tile" not in tab.page.text_content("#first-tip"):
        tap(tab, next(safe))
        tab.settle()
    tab.page.tap("#flag-mode")
    mines = iter(sorted(game.minefield.mines))
    while "Tap a fully flagged" not in tab.page.text_content("#first-tip"):
        tap(tab, next(mines))
        tab.settle()

    tab.go("/try/").start(40)
    tab.expect("#first-tip").to_be_empty()


def test_a_socket_is_refused_where_guests_are_off(visit, start_site):
    started_game(guest := make_guest())
    tab = visit("/try/", guest, via=start_site(SWEEPER_GUESTS="0"))
    tab.expect("#sign-in").to_be_visible()
    code = tab.page.evaluate("""new Promise(closed => {
        new WebSocket(`ws://${location.host}/ws/play/`).onclose = event => closed(event.code);
    })""")
    assert code == 4401


def test_a_visitor_keeps_preferences_and_is_refused_a_board_that_cannot_be(visit):
    tab = visit("/try/")
    tab.page.click("#open-preferences")
    tab.expect("[name=long_touch_ms]").to_have_value("300")
    with tab.page.expect_response("**/accounts/preferences/"):
        tab.page.select_option("[name=theme]", "dark")
    tab.go("/leaderboard/").expect("html").to_have_attribute("data-theme", "dark")

    tab.go("/try/").page.check("[name=level][value=custom]")
    for name, value in {"width": "10", "height": "10", "mines": "500"}.items():
        tab.page.fill(f"#picker [name={name}]", value)
    tab.page.click("#new-game")
    expect(tab.page.get_by_text("holds from 1 to 91 mines").first).to_be_visible()
    tab.expect("#mines-left").not_to_have_text("500")

    tab.page.fill("#picker [name=mines]", "20")
    tab.page.click("#new-game")
    tab.expect("#mines-left").to_have_text("20")
    tab.click(55)
    tab.wait_until(lambda: Player.everyone.filter(games__mine_count=20, theme="dark").exists())


def test_the_next_person_is_asked_and_the_guest_can_be_forgotten(visit, ada):
    game = started_game(guest := make_guest())
    tab = visit("/", guest)
    tab.page.fill("#sign-in [name=login]", "ada")
    tab.page.fill("#sign-in [name=password]", PASSWORD)
    tab.page.press("#sign-in [name=password]", "Enter")
    tab.expect("h1").to_have_text("1 game was played here as a guest. Is it yours?")
    assert tab.accessibility_faults() == []
    tab.look()
    tab.page.click("button[value=no]")
    tab.expect_status("idle")
    tab.look()
    tab.page.click("#sign-out")
    tab.expect("#forget-guest").to_be_visible()
    tab.go("/try/").expect("#board").to_have_attribute("data-game", game.public_id)

    tab.page.click("#forget-guest")
    tab.expect("h1").to_have_text("Forget this guest?")
    tab.look()
    tab.page.click("button[value=yes]")
    tab.expect(".messages").to_contain_text("has forgotten the guest")
    tab.go("/try/").expect_status("ready")
