"""An old or second page destroys no newer work, and nothing is dropped without a word."""

import pytest

from games.tests import boards
from games.tests.playing import move, started_game
from tests.browser.corner import FAR, MINE, SAFE, corner_game


@pytest.fixture
def offline(visit, ada, network):
    """Ada's game on a page that has lost its connection, and the network to mend."""
    game, line = corner_game(ada), network()
    tab = visit("/play/", ada, via=line)
    line.cut()
    return game, tab, line


@pytest.mark.parametrize("elsewhere", ["a move", "a move that overtook ours", "another game"])
def test_new_game_from_an_old_page_gives_up_no_newer_work(offline, ada, elsewhere):
    game, tab, line = offline
    if "overtook" in elsewhere:
        tab.click(FAR, "right")
    for _ in range(2):
        tab.page.keyboard.press("F2")
        tab.click(40)
    if elsewhere == "another game":
        game = started_game(ada, "medium")
    else:
        move(game, "flag", MINE)
    line.mend()
    tab.settle()
    tab.expect("#notice").to_contain_text("so no new game was started")
    assert (tab.game(), tab.game().status, tab.tiles()) == (game, "playing", game.tiles)
    tab.new_game()


def test_pause_from_an_old_page_leaves_newer_work_ranked(offline):
    game, tab, line = offline
    tab.page.click("#pause")
    tab.page.click("#confirm-practice [value=yes]")
    tab.expect("#board-message").to_contain_text("Paused.")
    move(game, "flag", MINE)
    line.mend()
    tab.expect("#notice").to_contain_text("was not paused")
    assert (tab.game().ranked, tab.tiles()) == (True, game.tiles)


def test_a_choice_waits_with_a_word_and_the_first_tab_says_what_the_second_did(visit, ada):
    corner_game(ada)
    first = visit("/play/", ada)
    second = first.second_tab("/play/")
    for level, word in [("hard", "when you press New game"), ("easy", ""), ("field", "applies")]:
        second.page.click(f"#picker label:has([value={level}])")
        said = second.page.text_content("#notice")
        assert word in said if word else not said
    second.new_game()
    second.expect("#notice").to_be_empty()
    first.expect("#notice").to_contain_text("started in another tab")
    first.expect("#picker [value=field]").to_be_checked()


def test_preferences_wait_for_the_connection_and_undo_none_made_elsewhere(offline, ada):
    _, tab, line = offline
    tab.page.click("#open-preferences")
    tab.page.select_option("[name=tile_size]", "large")
    tab.page.uncheck("[name=left_click_chords]")
    players = type(ada).objects
    players.update(theme="dark")
    line.mend()
    tab.wait_until(players.filter(tile_size="large", left_click_chords=False).exists)
    assert players.get().theme == "dark"


def test_closing_warns_only_while_moves_wait(offline):
    _, tab, line = offline
    tab.click(MINE, "right")
    with tab.page.expect_event("dialog") as warning:
        tab.page.close(run_before_unload=True)
    assert warning.value.type == "beforeunload"
    warning.value.dismiss()
    line.mend()
    tab.settle()
    with tab.page.expect_event("close"):
        tab.page.on("dialog", lambda dialog: dialog.dismiss())
        tab.page.close(run_before_unload=True)


def test_pause_covers_the_board_at_once_and_keeps_the_counter(offline):
    _, tab, line = offline
    tab.click(MINE, "right")
    tab.page.click("#pause")
    tab.page.click("#confirm-practice [value=yes]")
    tab.expect("#board [role=gridcell]:visible").to_have_count(0)
    tab.click(FAR)
    tab.expect("#game").to_have_attribute("data-waiting", "2")
    line.mend()
    tab.settle()
    for _ in range(2):
        assert set(tab.tiles()) == {"."}
        tab.expect("#mines-left").to_have_text("9")
        tab.expect("#notice").to_be_empty()
        tab.page.reload()
    tab.page.click("#pause")
    tab.wait_until(lambda: tab.tiles()[MINE] == "F")
    tab.expect("#mines-left").to_have_text("9")


def test_a_notice_waits_until_the_player_has_played_on(visit, ada, network):
    game, line = corner_game(ada), network()
    tab = visit("/healthz", ada, via=line)
    tab.page.clock.install()
    tab.go("/play/")
    line.cut()
    tab.click(FAR, "right")
    move(game, "flag", MINE)
    line.mend()
    for _ in range(2):
        tab.expect("#notice").to_contain_text("Moves not made: 1.")
        tab.page.clock.fast_forward(60_000)
        tab.expect("#notice").to_contain_text("Moves not made: 1.")
        tab.click(SAFE, "right")
        tab.settle()
    tab.expect("#notice").to_be_empty()


def test_a_hints_text_and_mark_go_together_at_the_next_move(visit, ada):
    corner_game(ada)
    ada.games.update(practice=True)
    tab = visit("/play/", ada)
    for tile, button in [(MINE, "right"), (FAR, "left")]:
        tab.page.click("#get-hint")
        tab.expect("#board [data-mark]").to_have_count(1)
        tab.click(tile, button)
        tab.expect("#hint").to_be_empty()
        tab.expect("#board [data-mark]").to_have_count(0)


def test_what_failed_to_load_is_asked_for_again_and_the_finished_board_stays(visit, ada):
    game = boards.game_on(boards.PROVABLE, ada)
    tab = visit("/play/", ada)
    tab.page.route("**/coach/", lambda route: route.abort(), times=1)
    tab.page.route("**/result/", lambda route: route.fulfill(status=502), times=1)
    tab.click(boards.UNKNOWN_MINE)
    tab.expect("#coach").to_contain_text("A needless guess.")
    tab.expect("#result").not_to_be_empty()
    finished = tab.tiles()
    tab.page.route("**/odds/**", lambda route: route.abort(), times=1)
    tab.page.route("**/guesses/**", lambda route: route.abort(), times=1)
    tab.go(f"/games/{game}/").expect("#play").to_be_enabled()
    tab.page.check("#show-odds")
    tab.wait_until(tab.page.locator("[data-percent]").count)
    tab.expect("#guesses").not_to_contain_text("Looking")
    for come_back in (tab.page.go_back, tab.page.reload):
        come_back()
        tab.expect_status("lost")
        tab.expect("#coach").to_contain_text("A needless guess.")
        assert tab.tiles() == finished
    tab.go("/play/").expect_status("idle")


def test_no_tile_shows_before_it_can_take_a_click(visit, ada):
    tab, held = visit("/account/", ada), []
    tab.page.route("**/games/main*.js", lambda route: held.append(route))
    tab.page.goto(tab.url + "/play/", wait_until="commit")
    tab.wait_until(lambda: held)
    first = "document.querySelector('#board [data-tile]')"
    look = first + "?.checkVisibility({checkVisibilityCSS: true})"
    tab.wait_until(lambda: tab.page.evaluate(look) is False)
    held[0].continue_()
    tab.wait_until(lambda: tab.page.evaluate(look))
