from datetime import timedelta

import pytest
from django.utils import timezone

from games.tests.playing import started_game
from tests.browser.corner import FAR, MINE, NUMBER, SAFE, corner_game
from tests.browser.tab import PHONE


class Finger:
    """Touches as the screen reports them, so that the browser makes its own gestures of them."""

    def __init__(self, tab):
        self.tab, self.screen = tab, tab.page.context.new_cdp_session(tab.page)

    def send(self, kind, *points):
        touches = [{"x": x, "y": y} for x, y in points]
        self.screen.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": touches})

    def down(self, tile):
        self.send("touchStart", self.tab.centre(tile))

    def up(self):
        self.send("touchEnd")
        self.tab.settle()

    def hold(self, tile):
        self.down(tile)
        self.tab.expect("[data-touch=long]").to_have_count(1)

    def tap(self, tile):
        self.tab.page.touchscreen.tap(*self.tab.centre(tile))
        self.tab.settle()


@pytest.fixture
def patient_ada(ada):
    """Her long touch takes long, so that a busy machine does not make one of a tap."""
    ada.long_touch_ms = 800
    ada.save()
    return ada


@pytest.fixture
def tab(visit, patient_ada):
    corner_game(patient_ada)
    return visit("/play/", patient_ada, **PHONE)


def test_a_tap_reveals_once_and_chords_on_a_number(tab):
    finger = Finger(tab)
    finger.tap(FAR)
    finger.tap(NUMBER)
    assert [move.action for move in tab.game().moves.order_by("number")][1:] == ["reveal", "chord"]
    assert tab.tiles()[FAR] == "1"


@pytest.mark.parametrize("fires_contextmenu", [True, False], ids=["Android", "iOS"])
def test_a_long_touch_plants_exactly_one_flag(tab, fires_contextmenu):
    tab.page.evaluate("() => { window.buzzes = 0; navigator.vibrate = () => buzzes++ }")
    finger = Finger(tab)
    finger.hold(MINE)
    if fires_contextmenu:
        menu = (
            "t => t.dispatchEvent(new MouseEvent('contextmenu', {bubbles: true, cancelable: true}))"
        )
        assert not tab.tile(MINE).evaluate(menu)
    finger.up()
    assert (tab.game().tiles[MINE], tab.game().move_count) == ("F", 2)
    assert tab.page.evaluate("[buzzes, getSelection().toString()]") == [1, ""]
    tab.expect("[data-touch]").to_have_count(0)


def test_a_long_touch_on_a_number_chords_only_with_the_right_flags(tab):
    tab.page.evaluate("delete Navigator.prototype.vibrate")
    finger = Finger(tab)

    def hold(*tiles):
        for tile in tiles:
            finger.hold(tile)
            finger.up()
        return tab.tiles()[MINE] + tab.tiles()[SAFE]

    assert hold(NUMBER) == ".."
    assert hold(MINE, SAFE, NUMBER) == "FF"
    assert hold(SAFE, NUMBER) == "F1"


@pytest.mark.parametrize(
    ("motion", "animation"), [("no-preference", "long-touch"), ("reduce", "none")]
)
def test_the_cue_shows_and_moves_only_for_those_who_allow_it(tab, motion, animation):
    tab.page.emulate_media(reduced_motion=motion)
    cue = """tile => {
        tile.dispatchEvent(new PointerEvent("pointerdown", {pointerType: "touch", bubbles: true}));
        const ring = getComputedStyle(tile, "::after");
        return [ring.borderTopWidth, ring.animationName];
    }"""
    assert tab.tile(FAR).evaluate(cue) == ["4px", animation]


def test_in_flag_mode_a_tap_flags_and_still_chords(tab):
    tab.page.tap("#flag-mode")
    finger = Finger(tab)
    finger.tap(MINE)
    finger.tap(NUMBER)
    assert tab.tiles()[MINE] + tab.tiles()[SAFE] == "F1"


def test_a_large_board_pans_by_itself_and_shows_where_more_lies(visit, patient_ada):
    started_game(patient_ada, "hard")
    tab = visit("/play/", patient_ada, **PHONE)
    tab.page.tap("#zoom")
    assert tab.tile(0).bounding_box()["width"] >= 36
    tab.page.evaluate("document.getElementById('scroller').scrollTo(0, 0)")
    tab.expect("#more-right").to_be_visible()
    tab.expect("#more-left").to_be_hidden()
    finger, (x, y) = Finger(tab), tab.centre(8 * 30 + 8)
    finger.send("touchStart", (x, y))
    for distance in range(20, 240, 30):
        finger.send("touchMove", (x - distance, y))
    finger.up()
    tab.expect("#more-left").to_be_visible()
    assert tab.game().move_count == 1
    assert not tab.scrolls_sideways()
    for counter in ("#mines-left", "#timer"):
        tab.expect(counter).to_be_in_viewport(ratio=1)


def test_a_touch_that_stops_a_gliding_board_opens_nothing(tab):
    glide_and_touch = """tile => {
        const touch = kind => new PointerEvent(kind, {pointerType: "touch", bubbles: true});
        const events = ["pointerdown", "pointercancel", "scroll", "pointerdown", "pointerup"];
        for (const event of events.map(touch)) tile.dispatchEvent(event);
    }"""
    tab.tile(MINE).evaluate(glide_and_touch)
    tab.page.wait_for_timeout(150)
    Finger(tab).tap(FAR)
    assert [move.tile for move in tab.game().moves.order_by("number")][1:] == [FAR]


def test_an_easy_board_fits_a_small_phone_even_with_weeks_on_the_clock(visit, ada):
    corner_game(ada, at=timezone.now() - timedelta(weeks=2))
    tab = visit("/play/", ada, **PHONE)
    assert not tab.scrolls_sideways()
    tab.expect(".more:visible").to_have_count(0)
    tab.expect("#new-game").to_be_in_viewport(ratio=1)


def test_a_slip_does_not_throw_away_a_long_game(visit, ada):
    game = corner_game(ada, at=timezone.now() - timedelta(minutes=2))
    tab = visit("/play/", ada, **PHONE)
    tab.page.tap("#face")
    tab.page.get_by_role("button", name="Keep playing").tap()
    assert (tab.game(), tab.game().status) == (game, "playing")
    tab.page.tap("#new-game")
    tab.page.tap("#confirm-restart [value=yes]")
    tab.expect_status("ready")
