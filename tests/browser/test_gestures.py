"""No gesture makes a move that the player did not mean."""

import pytest

from contests.tests.playing import daily_game, lobby_of, win
from tests.browser.corner import FAR, MINE, NUMBER, SAFE, corner_game
from tests.browser.tab import PHONE
from tests.browser.test_touch import Finger

# As a browser's translator does: it wraps each text in elements, and changes the words.
TRANSLATE = """() => {
    const walker = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT), texts = [];
    while (walker.nextNode()) texts.push(walker.currentNode);
    for (const text of texts) {
        const parent = text.parentElement;
        if (!text.data.trim() || !parent.translate || parent.matches("script, textarea")) continue;
        const font = document.createElement("font");
        font.textContent = text.data.toUpperCase();
        text.replaceWith(font);
    }
    return document.body.textContent;
}"""


@pytest.fixture
def phone(visit, ada):
    """The page's clock stands still, so that no busy machine changes what a gesture is."""

    def open_page(path):
        tab = visit("/healthz", ada, **PHONE)
        tab.page.clock.install(time=0)
        tab.page.clock.pause_at(3600)
        return tab.go(path)

    return open_page


def moves(tab):
    tab.settle()
    return list(tab.game().moves.order_by("number").values_list("action", "tile"))[1:]


def test_a_pens_side_button_flags_once(visit, ada):
    corner_game(ada)
    tab = visit("/play/", ada)
    screen = tab.page.context.new_cdp_session(tab.page)
    for tile, button, buttons in [(MINE, "right", 2), (NUMBER, "right", 2), (FAR, "left", 1)]:
        x, y = tab.centre(tile)
        pen = {"x": x, "y": y, "button": button, "pointerType": "pen", "clickCount": 1}
        screen.send("Input.dispatchMouseEvent", {"type": "mousePressed", "buttons": buttons, **pen})
        screen.send("Input.dispatchMouseEvent", {"type": "mouseReleased", **pen})
    assert [tile for _, tile in moves(tab)] == [MINE, FAR]
    assert tab.tiles()[MINE] == "F"


def test_two_fingers_make_no_move_unless_they_tap_in_turn(phone, ada):
    corner_game(ada)
    tab = phone("/play/")
    finger, (x, y), (far_x, far_y) = Finger(tab), tab.centre(SAFE), tab.centre(FAR)

    def land_in_turn():
        finger.send("touchStart", (x, y))
        tab.page.clock.run_for(80)
        finger.send("touchStart", (x, y), (far_x, far_y))

    finger.send("touchStart", (x, y), (far_x, far_y))
    finger.up()
    land_in_turn()
    tab.page.clock.run_for(1000)
    finger.up()
    assert moves(tab) == []
    land_in_turn()
    finger.up()
    assert sorted(moves(tab)) == [("reveal", SAFE), ("reveal", FAR)]
    (x, y), (far_x, far_y) = tab.centre(MINE), tab.centre(FAR - 1)
    land_in_turn()
    finger.send("touchMove", (x, y), (far_x + 30, far_y + 30))
    tab.page.clock.run_for(1000)
    finger.up()
    assert len(moves(tab)) == 2


def tap_twice(tab, selector, brought_up):
    box = tab.page.locator(selector).bounding_box()
    place = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
    tab.page.touchscreen.tap(*place)
    brought_up()
    tab.page.touchscreen.tap(*place)
    return place


def test_a_second_tap_does_nothing_to_the_board_that_the_first_brought_up(phone):
    tab = phone("/daily/")

    def board_under_the_finger():
        tab.expect_status("playing")
        tab.page.wait_for_load_state()

    x, y = tap_twice(tab, "#new-game", board_under_the_finger)
    under = "([x, y]) => document.elementFromPoint(x, y).closest('#board') !== null"
    assert tab.page.evaluate(under, [x, y])
    # Any of the tiles around may be one that a tap would act on.
    around = [(x + dx, y + dy) for dx in (-25, 0, 25) for dy in (-25, 0, 25)]
    for place in around:
        tab.page.touchscreen.tap(*place)
    assert moves(tab) == []
    tab.page.clock.run_for(600)
    Finger(tab).tap(tab.game().tiles.index("."))
    assert len(moves(tab)) == 1


def test_a_second_click_does_nothing_to_the_button_that_the_first_brought_up(visit, ada, bea):
    race = lobby_of(bea)
    tab = visit(race.get_absolute_url(), ada)
    tab.page.click("#ready")
    tab.page.hover("#leave")
    tab.page.evaluate("addEventListener('click', () => window.clicked = true)")
    tab.page.mouse.down(click_count=2)
    tab.page.mouse.up(click_count=2)
    assert not tab.page.evaluate("window.clicked")
    corner_game(ada)
    ada.games.update(practice=True)
    tab.go("/play/").page.dblclick("#pause")
    tab.settle()
    assert tab.game().paused_at


def test_flag_mode_lifts_a_flag_once_and_ends_with_its_game(phone, ada):
    corner_game(ada)
    tab = phone("/play/")
    finger = Finger(tab)
    tab.page.tap("#flag-mode")
    finger.tap(MINE)
    finger.tap(MINE)
    for kind, buttons in [("mousedown", 1), ("mouseup", 0)]:
        tab.tile(MINE).dispatch_event(kind, {"button": 0, "buttons": buttons})
    assert moves(tab) == [("flag", MINE), ("flag", MINE)]
    # No time passes, and the first tap of the new game still counts.
    tab.page.tap("#face")
    finger.tap(4)
    assert tab.game().tiles[4] == "0"
    tab.expect("#flag-mode").to_have_attribute("aria-pressed", "false")


def test_a_shortcut_goes_by_its_latin_letter_or_else_by_its_place(visit, ada):
    tab = visit("/play/", ada)
    is_taken = """([key, code]) => !document.body.dispatchEvent(
        new KeyboardEvent("keydown", {key, code, bubbles: true, cancelable: true}))"""
    thai, russian, korean, dvorak = ["ื", "KeyN"], ["т", "KeyN"], ["Process", "KeyN"], ["n", "KeyL"]
    for key in (thai, russian, korean, dvorak):
        before = tab.page.get_attribute("#board", "data-game")
        assert tab.page.evaluate(is_taken, key)
        tab.expect("#board").not_to_have_attribute("data-game", before)
    for key in (["b", "KeyN"], ["'", "KeyN"], ["ñ", "KeyN"]):
        assert not tab.page.evaluate(is_taken, key)
    tab.start(40)
    tab.lose()
    tab.go(f"/games/{tab.game()}/").expect("#play").to_be_enabled()
    tab.page.evaluate(is_taken, ["น", "KeyO"])
    tab.expect("#show-odds").to_be_checked()


def test_a_translated_page_works_and_keeps_its_names(visit, ada, bea):
    for player in (ada, bea):
        player.username = f"{player.username}-name"
        player.save()
    daily, race = win(daily_game(bea)), lobby_of(ada, bea)
    game = corner_game(ada)
    tab = visit("/play/", ada)
    tab.page.evaluate(TRANSLATE)
    tab.click(MINE, "right")
    tab.click(NUMBER)
    assert moves(tab) == [("flag", MINE), ("chord", NUMBER)]
    tab.win()
    pages = ["/play/", "/account/", "/leaderboard/", "/players/bea-name/", f"/games/{game}/"]
    for path in [*pages, f"/daily/{daily.attempt.board}/", race.get_absolute_url()]:
        text = tab.go(path).page.evaluate(TRANSLATE)
        assert "-name" in text
        assert "-NAME" not in text, path
    tab.page.click("#copy-race-link font")
    tab.expect("#copy-race-link + [role=status]").to_have_text("Copied.")
