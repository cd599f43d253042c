import re
from datetime import timedelta

from django.utils import timezone

from games.tests.playing import started_game
from tests.browser.corner import FAR, corner_game
from tests.cast import PASSWORD


def test_a_visitor_signs_up_and_wins_while_another_watches_the_top_3(visit):
    viewer, tab = visit("/leaderboard/?level=easy"), visit("/")
    viewer.page.evaluate("window.notReloaded = true")
    requested = []
    tab.page.on("request", lambda request: requested.append(request.url))
    tab.page.click("#show-sign-up")
    fields = {"username": "ada", "email": "ada@example.org"}
    for name, value in (fields | {"password1": PASSWORD, "password2": PASSWORD}).items():
        tab.page.fill(f"#sign-up [name={name}]", value)
    tab.page.press("#sign-up [name=password2]", "Enter")
    tab.expect_status("idle")

    tab.start(40)
    tab.win()

    seconds = f"{tab.game().time_ms / 1000:.3f}"
    tab.expect("#verdict").to_contain_text("Congratulations")
    tab.expect("#verdict").to_contain_text(seconds)
    tab.expect("#verdict").to_contain_text(re.compile("new best", re.IGNORECASE))
    tab.expect("#best").to_contain_text(seconds)
    tab.expect("#face").to_have_attribute("data-face", "win")
    tab.expect("#mines-left").to_have_text("0")
    assert tab.tiles().count("F") == 10
    for page in (viewer, tab):
        page.expect("#top3").to_contain_text("ada")
        page.expect("#top3").to_contain_text(seconds)
    assert viewer.page.evaluate("window.notReloaded")
    assert all(url.startswith((tab.url, "data:")) for url in requested)


def test_the_board_is_inert_before_new_game(visit, ada):
    tab = visit("/play/", ada)
    tab.click(40)
    tab.click(41, "right")
    assert (set(tab.tiles()), tab.page.get_attribute("#game", "data-waiting")) == ({"."}, "0")
    assert not ada.games.exists()
    tab.expect("#new-game").to_have_css("outline-style", "solid")


def test_a_reload_resumes_the_game_with_the_true_clock(visit, ada):
    game = started_game(ada, "medium", at=timezone.now() - timedelta(seconds=1200))
    tab = visit("/play/", ada)
    assert tab.tiles() == game.tiles
    tab.expect("#timer").to_have_text(re.compile(r"^12[0-5]\d$"))


def test_an_expired_session_leads_to_sign_in_and_back_with_the_move_made(visit, ada):
    game = corner_game(ada)
    tab = visit("/play/", ada)
    tab.page.evaluate("document.cookie = 'sweeper_csrftoken=; max-age=0'")
    tab.page.context.route("**/play/steps/", lambda route: route.abort())
    tab.end_session()
    tab.click(FAR, "right")
    tab.page.context.unroute("**/play/steps/")
    tab.page.fill("#sign-in [name=login]", "ada")
    tab.page.fill("#sign-in [name=password]", PASSWORD)
    tab.page.press("#sign-in [name=password]", "Enter")
    tab.settle()
    assert (tab.game(), tab.game().tiles[FAR]) == (game, "F")


def test_a_loss_ranks_nowhere_and_the_next_game_has_the_same_level_and_mode(visit, ada):
    tab = visit("/play/", ada)
    tab.page.check("[name=level][value=medium]")
    tab.page.check("[name=mode][value=no-guess]")
    tab.start(100)
    tab.lose()
    tab.expect("#face").to_have_attribute("data-face", "dead")
    tab.page.click("#face")
    tab.expect_status("ready")
    assert (tab.game().level, tab.game().mode) == ("medium", "no-guess")
    tab.go("/play/")
    tab.expect("[name=level]:checked").to_have_value("medium")
    tab.expect("[name=mode]:checked").to_have_value("no-guess")
    tab.expect("#best").not_to_contain_text(re.compile(r"\d\.\d{3}"))
    assert not ada.scores.exists()


def test_choosing_a_level_in_mid_game_keeps_the_game_until_new_game(visit, ada):
    game = corner_game(ada)
    tab = visit("/play/", ada)
    with tab.page.expect_response("**/play/choice/"):
        tab.page.check("[name=level][value=hard]")
    assert tab.go("/play/").game() == game
    tab.new_game()
    assert len(tab.tiles()) == 480


def test_a_custom_board_with_too_many_mines_is_told_the_most_that_fit(visit, ada):
    game = corner_game(ada)
    tab = visit("/play/?level=custom", ada)
    for name, value in {"width": "6", "height": " 7 ", "mines": "40"}.items():
        tab.page.fill(f"[name={name}]", value)
    tab.page.click("#new-game")
    tab.expect("#notice").to_have_text("A board of 6 × 7 holds from 1 to 33 mines.")
    assert tab.tiles() == game.tiles
    tab.page.fill("[name=mines]", "33")
    tab.new_game()
    assert len(tab.tiles()) == 42
    tab.expect("#mines-left").to_have_text("33")
    tab.expect("#notice").to_be_empty()


def test_the_clock_stands_still_before_and_after_a_game(visit, ada):
    corner_game(ada, at=timezone.now() - timedelta(seconds=30))
    tab = visit("/play/", ada)
    tab.page.clock.install()
    tab.lose()
    tab.page.clock.fast_forward("01:00")
    assert tab.page.text_content("#timer") == str(tab.game().time_ms // 1000)
    tab.new_game()
    tab.page.clock.fast_forward("01:00")
    assert tab.page.text_content("#timer") == "0"


def test_the_clock_is_true_after_a_minute_in_the_background(visit, ada, network):
    corner_game(ada)
    line = network()
    tab = visit("/play/", ada, via=line)
    line.cut()
    # Time passes and no timer fires, as in a frozen tab.
    tab.page.clock.set_fixed_time(timezone.now() + timedelta(seconds=100))
    tab.page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    assert 100 <= int(tab.page.text_content("#timer")) < 130


def test_a_pause_asks_first_and_then_hides_the_board(visit, ada):
    game = corner_game(ada)
    tab = visit("/play/", ada)
    tab.page.click("#pause")
    tab.page.get_by_role("button", name="Cancel").click()
    assert tab.game().ranked
    tab.page.click("#pause")
    tab.page.click("#confirm-practice [value=yes]")
    tab.expect("#board-message").to_have_text("Paused.")
    assert (set(tab.tiles()), tab.game().ranked) == ({"."}, False)
    tab.page.get_by_role("button", name="Resume").click()
    tab.expect("#activity").to_contain_text("practice")
    assert tab.tiles() == game.tiles


def test_preferences_apply_in_mid_game_and_follow_the_account(visit, ada):
    game = corner_game(ada)
    tab = visit("/play/", ada)
    tab.page.click("#open-preferences")
    tab.page.select_option("[name=theme]", "dark")
    tab.page.select_option("[name=tile_size]", "small")
    tab.page.select_option("[name=long_touch_ms]", "500")
    tab.page.uncheck("[name=left_click_chords]")
    tab.page.keyboard.press("n")
    tab.page.keyboard.press("Escape")
    tab.wait_until(lambda: not type(ada).objects.get(pk=ada.pk).left_click_chords)
    for page in (tab, visit("/play/", ada)):
        assert (page.game(), page.tiles()) == (game, game.tiles)
        page.expect("html").to_have_css("color-scheme", "dark")
        page.expect("[name=long_touch_ms]").to_have_value("500")
        assert page.tile(0).bounding_box()["width"] == 22


def test_the_largest_board_works_out_its_tile_size_once_and_can_be_won(visit, ada):
    tab = visit("/play/?level=custom&width=100&height=100&mines=1", ada)
    size = "board => getComputedStyle(board).getPropertyValue('--size')"
    assert tab.page.eval_on_selector("#board", size) == "18px"
    tab.page.keyboard.press("F2")
    tab.click(5050)
    tab.wait_until(lambda: tab.tiles().count("0") > 9000)
    tab.win()
