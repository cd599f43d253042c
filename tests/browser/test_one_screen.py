"""The game page on a phone: what fits, what is turned, and what stays in view and in place."""

import pytest

from contests.races import starting
from contests.tests.playing import clear_some, lobby_of, lose
from games import engine
from games.models import Game
from games.tests.playing import started_game, won_game
from tests.browser.tab import PHONE
from tests.browser.test_touch import Finger
from tests.cast import make_player

SMALL, TALL, SIDEWAYS = (
    {"width": width, "height": height} for width, height in [(360, 640), (390, 720), (780, 360)]
)
LAPTOP = {"width": 1366, "height": 650}
ALWAYS = ("#mines-left", "#timer", "#flag-mode", "#zoom", "#open-menu", "#open-help")

# An element is in view if a finger would reach it at the middle of each of its edges.
OUT_OF_VIEW = """selectors => selectors.filter(selector => {
    const elements = [...document.querySelectorAll(selector)];
    return !elements.length || elements.some(element => {
        const {left, top, right, bottom} = element.getBoundingClientRect();
        const [x, y] = [(left + right) / 2, (top + bottom) / 2];
        return [[left + 2, y], [right - 2, y], [x, top + 2], [x, bottom - 2]]
            .some(point => !element.contains(document.elementFromPoint(...point)));
    });
})"""
PAGE_SCROLLS = """document.documentElement.scrollWidth > innerWidth
    || document.documentElement.scrollHeight > innerHeight"""
IS_CUT = "names => names.some(name => name.scrollWidth > name.clientWidth)"


def phone(visit, path, player, screen=SMALL):
    return visit(path, player, **PHONE | {"viewport": screen}, reduced_motion="reduce")


def expect_in_view(tab, *selectors):
    try:
        tab.wait_until(lambda: not tab.page.evaluate(OUT_OF_VIEW, selectors))
    except AssertionError:
        pytest.fail(f"Out of view: {tab.page.evaluate(OUT_OF_VIEW, selectors)}")
    assert tab.page.viewport_size == LAPTOP or not tab.page.evaluate(PAGE_SCROLLS)


def turn_to(tab, screen):
    tab.page.set_viewport_size(screen)
    tab.page.evaluate("new Promise(requestAnimationFrame)")


def tile_size(tab):
    return tab.tile(0).bounding_box()["width"]


def hard_game(player):
    """Tile 1 is a 1 beside the mine at 0, and the last tile is a mine at the board's other end."""
    mines = [0, 4, 92, *range(384, 480)]
    minefield = engine.Minefield.with_mines(engine.LEVELS["hard"].grid, mines)
    return started_game(player, "hard", minefield=minefield, first=2)


@pytest.mark.parametrize("level", ["easy", "medium", "hard", "field"])
def test_every_ranked_level_shows_whole_with_its_controls(visit, ada, level):
    started_game(ada, level)
    tab = phone(visit, "/play/", ada)
    for screen in (SMALL, TALL, SIDEWAYS, {"width": 640, "height": 360}):
        turn_to(tab, screen)
        expect_in_view(tab, "#board", "#new-game", "#get-hint", "#pause", "#open-picker", *ALWAYS)
        assert tile_size(tab) >= 15
    laptop = visit("/play/", ada, viewport=LAPTOP)
    expect_in_view(laptop, "#board", "#mines-left", "#timer", "#new-game")


def test_upright_hard_is_turned_and_taps_keys_and_speech_follow_the_screen(visit, ada):
    hard_game(ada)
    tab = phone(visit, "/play/", ada)
    (x, y), size = tab.centre(0), tile_size(tab)
    assert (tab.centre(1), tab.centre(30)) == ([x, y + size], [x - size, y])

    def cursor_after(key):
        tab.page.keyboard.press(key)
        return int(tab.page.get_attribute("#board", "aria-activedescendant").removeprefix("tile-"))

    tab.page.focus("#board")
    tab.page.keyboard.press("a")
    tab.expect("#announcer").to_have_text("Left hidden, Down left 1, Down 1.")
    keys = ["ArrowDown", "ArrowLeft", "Home", "End", "PageDown", "ArrowRight", "Control+Home"]
    assert [cursor_after(key) for key in keys] == [1, 31, 451, 1, 29, 29, 450]
    tab.page.touchscreen.tap(x - size, y)
    tab.settle()
    assert tab.game().moves.order_by("number").last().tile == 30
    turn_to(tab, SIDEWAYS)
    assert cursor_after("ArrowDown") == 60


def test_a_pinch_zooms_the_board_alone_and_each_level_keeps_its_zoom(visit, ada):
    started_game(ada, "medium")
    tab = phone(visit, "/play/", ada)
    whole, counters = tile_size(tab), tab.page.locator(".counters").bounding_box()
    finger, (x, y) = Finger(tab), tab.centre(136)
    finger.send("touchStart", (x - 40, y), (x + 40, y))
    for reach in range(50, 101, 10):
        finger.send("touchMove", (x - reach, y), (x + reach, y))
    finger.up()
    tab.wait_until(lambda: tile_size(tab) == 2.5 * whole)
    assert tab.centre(136) == pytest.approx([x, y], abs=3)
    assert (tab.page.evaluate("visualViewport.scale"), tab.game().move_count) == (1, 1)
    assert tab.page.locator(".counters").bounding_box() == counters

    tab.page.get_by_role("button", name="Show all").tap()
    assert tile_size(tab) == whole
    tab.page.get_by_role("button", name="Zoom in").tap()
    started_game(ada, "field")
    expect_in_view(tab.go("/play/"), "#board")
    started_game(ada, "medium")
    assert tile_size(tab.go("/play/")) == 40
    expect_in_view(tab, "#new-game", *ALWAYS)


@pytest.mark.parametrize("screen", [SMALL, TALL, SIDEWAYS], ids=["small", "tall", "sideways"])
def test_a_loss_shows_the_verdict_the_coach_and_both_their_tiles(visit, ada, screen):
    hard_game(ada)
    tab = phone(visit, "/play/?level=hard", ada, screen)
    before = tab.page.locator("#board").bounding_box()
    tab.page.touchscreen.tap(*tab.centre(479))
    tab.expect("#board [data-mark]").to_have_count(1)
    tiles = "#board [data-tile=exploded]", "#board [data-mark]"
    expect_in_view(tab, "#outcome", "#coach p", *tiles, "#new-game", *ALWAYS)
    tab.new_game()
    assert tab.page.locator("#board").bounding_box() == before


def test_the_board_stays_in_place_from_before_a_game_to_its_verdict(visit, ada):
    won_game(make_player("W" * 20))
    tab = phone(visit, "/play/?level=easy", ada)
    assert not tab.page.locator("#top3 .name").evaluate_all(IS_CUT)
    places = []
    for go_on in (lambda: None, tab.new_game, lambda: tab.start(40), tab.lose):
        go_on()
        places.append([tab.page.locator(part).bounding_box() for part in ("#board", *ALWAYS)])
    assert places == [places[0]] * 4
    expect_in_view(tab, "#board", "#outcome", "#coach p")


def test_a_hint_keeps_off_its_tile_and_resume_is_on_the_paused_board(visit, ada):
    mines = [27, 57, 87, 118, *range(360, 455)]
    minefield = engine.Minefield.with_mines(engine.LEVELS["hard"].grid, mines)
    game = started_game(ada, "hard", minefield=minefield, first=29)
    tab = phone(visit, "/play/", ada)
    before = tab.page.locator("#board").bounding_box()
    tab.page.tap("#get-hint")
    tab.page.tap("#confirm-practice [value=yes]")
    expect_in_view(tab, "#hint", "#board [data-mark]", *ALWAYS)
    tab.expect("#hint").to_contain_class("other-side")
    marked = tab.page.locator("#board [data-mark]").bounding_box()
    across, down = (round((marked[axis] - before[axis]) / marked["width"]) + 1 for axis in "xy")
    assert f"({across} across, {down} down)" in tab.page.locator("#hint").aria_snapshot()
    tab.expect("#activity").to_contain_text("not ranked")
    assert not tab.page.locator("#activity").evaluate_all(IS_CUT)
    tab.page.tap("#pause")
    expect_in_view(tab, "#resume")
    tab.page.tap("#resume")
    tab.wait_until(lambda: tab.tiles() == game.tiles)
    expect_in_view(tab, "#board")
    assert tab.page.locator("#board").bounding_box() == before


@pytest.mark.parametrize("screen", [SMALL, SIDEWAYS], ids=["upright", "sideways"])
def test_all_else_is_one_tap_away_and_fits(visit, ada, screen):
    tab = phone(visit, "/play/?level=hard", ada, screen)
    for button, *shown in [
        ("#open-menu", ".site-nav a", ".account-link", "#sign-out"),
        ("#open-picker", "#picker"),
        ("#open-help", "#help", "#help button"),
        ("#open-preferences", "#preferences", "#preferences button"),
        ("#open-ranking", "#top3", "#best"),
    ]:
        tab.page.tap(button)
        expect_in_view(tab, *shown)
        tab.page.keyboard.press("Escape")
    tab.page.tap("#open-picker")
    assert tab.accessibility_faults() == []
    tab.page.tap("[value=field]")
    tab.expect("#level-name").to_have_text("Field")
    tab.expect("#picker").to_be_hidden()
    tab.expect_status("ready")

    # A tap on the board only closes the menu.
    tab.page.tap("#open-menu")
    tab.page.touchscreen.tap(*tab.centre(380))
    tab.expect("#site-menu").to_be_hidden()
    tab.settle()
    assert tab.game().move_count == 0
    tab.go("/leaderboard/").expect(".account-link").to_be_in_viewport(ratio=1)


def test_the_daily_fits_from_its_start_to_its_result(visit, ada):
    tab = phone(visit, "/daily/", ada)
    for screen in (SMALL, SIDEWAYS):
        turn_to(tab, screen)
        tab.expect("#new-game").to_be_in_viewport(ratio=1)
    tab.page.click("#new-game")
    tab.expect_status("playing")
    for screen in (SMALL, TALL, SIDEWAYS):
        turn_to(tab, screen)
        expect_in_view(tab, "#board", "#time-left", *ALWAYS)
    tab.lose()
    for screen in (SMALL, TALL, SIDEWAYS):
        turn_to(tab, screen)
        expect_in_view(tab, "#board", "#outcome", "#copy-share-text", "#play-on")


def test_a_races_outcome_shows_its_leader_the_players_place_and_rematch(visit, ada):
    others = [make_player(name) for name in ("W" * 20, "bea", "cyd", "dan", "eve")]
    race = lobby_of(ada, *others, level="hard")
    starting.start(race, ada)
    tab = phone(visit, race.get_absolute_url(), ada)
    tab.expect("#board [data-tile='0'] >> nth=0").to_be_visible()
    expect_in_view(tab, "#board", "#time-left", *ALWAYS)
    for game in Game.objects.filter(player__in=others):
        lose(clear_some(game, 20))
    tab.lose()
    tab.expect("#standings .replay").to_have_count(6)
    outcome = "#outcome", "#standings li:first-child", "#standings .own", "#rematch"
    for screen in (SMALL, TALL, SIDEWAYS):
        turn_to(tab, screen)
        expect_in_view(tab, *outcome, "#board [data-tile=exploded]", *ALWAYS)
        assert not tab.page.locator("#standings .name").evaluate_all(IS_CUT)
