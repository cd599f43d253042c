import pytest
from django.urls import reverse

from games import engine
from games.replays.access import moves_of
from games.replays.recording import Recording, read_moves
from games.tests import boards
from games.tests.boards import PROVABLE, game_on
from games.tests.playing import move, won_game
from tests.browser.tab import PHONE


def replay_of(game):
    return reverse("replays:replay", args=[game.public_id])


def loaded(tab):
    tab.expect("#play").to_be_enabled()
    return tab


def positions(game):
    """The board before the first move, and after each."""
    recording = Recording(game.minefield, read_moves(moves_of(game)))
    played = [recording.start, *(step.after for step in recording.steps())]
    played[-1] = engine.disclose(played[-1], recording.minefield)
    return [position.tiles for position in played]


@pytest.fixture
def loss(ada):
    moves = [("flag", 11), ("chord", 5), ("flag", 14), ("reveal", boards.UNKNOWN_MINE)]
    return game_on(PROVABLE, ada, *moves)


def test_a_replay_plays_from_a_hidden_board_to_the_games_final_one(visit, ada):
    game = won_game(ada, time_ms=8_123, flag=True)
    tab = visit(replay_of(game))
    tab.page.click("#to-start")
    assert set(tab.tiles()) == {"."}
    tab.page.select_option("#speed", "8")
    tab.page.click("#play")
    tab.expect("#timer").to_have_text("8.123")
    tab.expect("#play").to_have_text("Play")
    tab.expect("#mines-left").to_have_text("0")
    assert tab.tiles() == game.tiles


def test_the_clock_follows_the_speed_stops_on_pause_and_skips_long_waits(visit, ada):
    game = game_on(PROVABLE, ada, ("flag", 11), ("flag", 13), ("flag", 14))
    move(game, "reveal", boards.UNKNOWN_MINE, ms=3_600_000)
    tab = visit("/healthz")
    tab.page.clock.install(time=0)
    loaded(tab.go(replay_of(game))).page.clock.pause_at(1000)
    for key in ["+", "Space"]:
        tab.page.keyboard.press(key)
    tab.page.clock.run_for(1200)
    tab.expect("#move").to_have_text("3")
    tab.page.keyboard.press("Space")
    tab.page.clock.run_for(9000)
    tab.expect("#timer").to_have_text("2.000")
    tab.page.keyboard.press("Space")
    tab.page.clock.run_for(3200)
    tab.expect("#timer").to_have_text("3600.000")


def test_keys_and_the_timeline_reach_every_position_both_ways(visit, loss):
    tab, expected = loaded(visit(replay_of(loss))), positions(loss)
    assert tab.tiles() == expected[-1]
    keys = ["ArrowRight", "ArrowLeft", "ArrowLeft", "Home", "ArrowLeft", "ArrowRight", "End"]
    for key, number in zip(keys, [5, 4, 3, 0, 0, 1, 5], strict=True):
        tab.page.keyboard.press(key)
        assert tab.tiles() == expected[number]
    tab.page.fill("#timeline", "2")
    assert tab.tiles() == expected[2]
    tab.expect("#timeline").to_have_attribute("aria-valuetext", "Move 2: flag at column 2, row 3")
    tab.page.keyboard.press("ArrowRight")
    assert tab.tiles() == expected[3]


def test_a_guess_is_marked_and_leads_to_the_odds_that_the_player_faced(visit, loss):
    tab = loaded(visit(replay_of(loss)))
    tab.expect("#coach").to_contain_text("A needless guess.")
    tab.expect("#board [data-mark=safe]").to_have_count(1)
    tab.expect("#guess-marks [data-kind=needless]").to_have_count(1)
    tab.page.click("[data-guess]")
    tab.expect("#board [data-next]").to_have_attribute("data-percent", "38")
    assert tab.tiles() == positions(loss)[-2]
    assert tab.tile(14).get_attribute("data-percent") == "0"
    assert tab.accessibility_faults() == []
    tab.page.keyboard.press("o")
    tab.expect("[data-percent]").to_have_count(0)


def test_a_pause_is_marked_and_leads_to_its_pattern_and_a_move_has_a_link(visit, loss):
    tab = loaded(visit(replay_of(loss)))
    tab.expect("#pause-marks span").to_have_count(4)
    tab.page.click("[data-pause-before='3']")
    tab.expect("#why").to_contain_text("Lesson: The 1-2 pattern")
    tab.expect("#board [data-mark=safe]").to_have_count(1)
    tab.page.click("#move-link")
    tab.page.wait_for_url("**/?move=2")
    assert loaded(tab).tiles() == positions(loss)[2]


def test_odds_that_fail_to_load_say_so(visit, loss):
    tab = visit(replay_of(loss))
    tab.page.route("**/odds/**", lambda route: route.abort())
    tab.page.check("#show-odds")
    tab.expect("#odds-note").to_contain_text("did not load")


def test_moves_that_fail_to_load_say_so(visit, loss):
    tab = visit("/healthz")
    tab.page.route("**/moves/", lambda route: route.abort())
    tab.go(replay_of(loss)).expect("#moves-failed").to_be_visible()
    tab.expect("#play").to_be_disabled()
    assert tab.tiles() == positions(loss)[-1]


def test_a_phone_shows_all_of_a_hard_board_and_pans_over_its_odds(visit, ada):
    game = won_game(ada, level="hard", time_ms=99_000)
    tab = visit(replay_of(game), **PHONE, color_scheme="dark")
    tab.expect("#screen").to_have_attribute("data-more", "")
    tab.page.tap("#step-back")
    tab.page.tap("#show-odds")
    tab.expect("#screen").to_have_attribute("data-odds", "current")
    tab.expect("#screen").not_to_have_attribute("data-more", "")
    tab.expect("#board [data-previous]").to_be_in_viewport()
    assert tab.tiles() == positions(game)[-2]
    assert not tab.scrolls_sideways()
    assert tab.accessibility_faults() == []


def test_space_plays_after_a_click_on_any_control_but_presses_one_reached_by_tab(visit, loss):
    tab = visit("/healthz")
    tab.page.clock.install(time=0)
    loaded(tab.go(replay_of(loss))).page.clock.pause_at(1000)
    for control in ["[data-guess]", "#show-odds", "#step-back", "#to-start"]:
        tab.page.click(control)
        for label in ["Pause", "Play"]:
            tab.page.keyboard.press("Space")
            assert tab.page.inner_text("#play") == label
    for key in ["Tab", "Tab", "Tab", "Space"]:
        tab.page.keyboard.press(key)
    assert (tab.page.inner_text("#move"), tab.page.inner_text("#play")) == ("1", "Play")


def test_arrows_pan_a_large_board_reached_by_tab_and_step_after_a_click_on_it(visit, ada):
    game = won_game(ada, level="hard", time_ms=99_000)
    tab = loaded(visit(replay_of(game), viewport={"width": 280, "height": 700}))
    tab.page.click("#screen")
    for key in ["ArrowLeft", "Tab", "Shift+Tab", "ArrowLeft"]:
        tab.page.keyboard.press(key)
        assert tab.page.inner_text("#move") == str(game.move_count - 1)
