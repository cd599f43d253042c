"""The keyboard, and what a screen reader is given."""

import re
import time

import pytest

from games.tests.playing import new_game, started_game
from tests.browser.corner import FAR, MINE, SAFE, corner_game
from tests.browser.tab import PHONE


@pytest.fixture
def tab(visit, ada):
    corner_game(ada)
    tab = visit("/play/", ada)
    tab.page.focus("#board")
    return tab


def press(tab, keys):
    for key in keys.split():
        tab.page.keyboard.press(key)
        tab.settle()


def under_cursor(tab):
    cell = tab.page.locator("#" + tab.page.get_attribute("#board", "aria-activedescendant"))
    state = cell.get_attribute("aria-label") or cell.text_content()
    row, column = (
        part.locator("xpath=preceding-sibling::*").count() + 1
        for part in (cell.locator(".."), cell)
    )
    return f"{state}, row {row}, column {column}"


def record_speech(tab):
    tab.page.evaluate("""() => {
        window.said = [];
        const regions = document.querySelectorAll("[aria-live], [role=alert], [role=status]");
        for (const region of regions) {
            new MutationObserver(() => said.push(region.textContent.replace(/\\s+/g, " ")))
                .observe(region, {subtree: true, childList: true, characterData: true});
        }
    }""")
    return lambda: tab.page.evaluate("said")


def test_the_cursor_moves_within_the_board_and_is_read_with_its_place(tab):
    for keys, expected in [
        ("ArrowLeft ArrowUp", "hidden, row 1, column 1"),
        ("ArrowRight", "1, row 1, column 2"),
        ("ArrowDown ArrowRight", "empty, row 2, column 3"),
        ("End ArrowRight", "hidden, row 2, column 9"),
        ("Home", "hidden, row 2, column 1"),
        ("Control+End ArrowDown", "hidden, row 9, column 9"),
    ]:
        press(tab, keys)
        assert under_cursor(tab) == expected


def test_the_keys_are_said_once_and_a_tile_s_place_is_left_to_the_grid(tab):
    said = record_speech(tab)
    press(tab, "Tab Shift+Tab Tab Shift+Tab ArrowRight")
    assert [words[:12] for words in said()] == ["Arrows move,"]
    tab.expect("#board [id]").to_have_accessible_description("")


@pytest.mark.parametrize(("flag", "chord"), [("Space", "Enter"), ("f", "Space"), ("F", "Enter")])
def test_keys_flag_and_chord(tab, flag, chord):
    press(tab, f"{flag} ArrowRight {chord}")
    assert tab.game().tiles[MINE] + tab.game().tiles[SAFE] == "F1"


def test_the_cursor_and_the_focus_survive_swaps(tab):
    press(tab, "ArrowDown Enter")
    assert under_cursor(tab) == "1, row 2, column 1"
    press(tab, "n")
    assert under_cursor(tab) == "hidden, row 2, column 1"
    tab.expect("#board").to_be_focused()


def test_the_board_is_one_tab_stop(tab):
    press(tab, "Tab")
    tab.expect("#new-game").to_be_focused()
    press(tab, "Shift+Tab Shift+Tab")
    tab.expect("#face").to_be_focused()


def test_space_acts_where_the_pointer_or_the_cursor_moved_last(tab):
    tab.point_at(FAR)
    press(tab, "Control+Home Space")
    assert (tab.tiles()[MINE], tab.tiles()[FAR]) == ("F", ".")
    tab.point_at(SAFE)
    press(tab, "Space")
    assert (tab.tiles()[MINE], tab.tiles()[SAFE]) == ("F", "F")


@pytest.mark.parametrize("key", ["n", "F2", "Space"])
def test_a_held_key_acts_once(visit, ada, network, key):
    corner_game(ada)
    line = network()
    tab = visit("/play/", ada, via=line)
    tab.page.focus("#board")
    line.cut()
    for _ in range(4):
        tab.page.keyboard.down(key)
    assert tab.page.get_attribute("#game", "data-waiting") == "1"


def test_each_move_is_announced_once_and_the_clock_never(visit, ada):
    new_game(ada, "hard")
    tab = visit("/play/", ada)
    tab.page.focus("#board")
    said = record_speech(tab)
    press(tab, "f f Enter")
    opened = sum(look.isdigit() for look in tab.game().tiles)
    tab.expect("#timer").to_have_text(re.compile(r"[2-9]"))
    assert said() == ["Flag planted.", "Flag lifted.", f"Opened {opened}."]


def test_keys_read_the_neighbours_the_counters_and_the_result(tab):
    said = record_speech(tab)
    press(tab, "f ArrowRight a c ArrowLeft f ArrowDown Enter ArrowUp Enter")
    assert said()[1] == "Left flag, Right empty, Down left hidden, Down 1, Down right empty."
    assert re.fullmatch(r"Mines left: 9\. Hidden tiles: 71\. Seconds: \d+\.", said()[2])
    assert said()[3:6] == ["Flag lifted.", "1", "Boom. You lost."]


@pytest.mark.parametrize(
    "options", [{"color_scheme": "light"}, {"color_scheme": "dark", **PHONE}], ids=["light", "dark"]
)
def test_axe_finds_nothing_in_any_state_of_the_game_page(visit, ada, options):
    tab = visit("/play/?level=custom", ada, **options)
    assert tab.accessibility_faults() == []
    tab.go("/play/?level=easy").start(40)
    tab.lose()
    tab.expect("#result").not_to_be_empty()
    assert tab.accessibility_faults() == []
    for dialog in ("#open-help", "#open-preferences"):
        tab.page.click(dialog)
        assert tab.accessibility_faults() == []
        assert not tab.scrolls_sideways()
        tab.page.keyboard.press("Escape")


@pytest.mark.parametrize("forced_colors", ["none", "active"])
def test_every_look_of_a_lost_board_has_a_shape_of_its_own(visit, ada, forced_colors):
    corner_game(ada)
    tab = visit("/play/", ada, forced_colors=forced_colors)
    tab.click(4, "right")
    tab.click(FAR, "right")
    tab.click(MINE)
    tab.expect_status("lost")
    shape = """tile => [getComputedStyle(tile).backgroundImage,
        getComputedStyle(tile, "::before").maskImage].filter(image => image !== "none").join()"""
    shapes = [tab.tile(tile).evaluate(shape) for tile in (MINE, 4, 29, FAR)]
    assert all(shapes)
    assert len(set(shapes)) == 4


def test_the_counters_never_cover_the_cursor(visit, ada):
    started_game(ada, "field")
    tab = visit("/play/", ada, viewport={"width": 640, "height": 360})
    tab.page.focus("#board")
    tab.page.evaluate("scrollTo(0, 200)")
    tab.page.keyboard.press("PageUp")
    counters = tab.page.locator(".counters").bounding_box()
    assert tab.tile(0).bounding_box()["y"] >= counters["y"] + counters["height"] - 1


def test_r_reveals_and_chords_under_the_pointer_or_the_cursor(tab):
    tab.page.focus("#new-game")
    tab.point_at(FAR)
    press(tab, "r")
    assert tab.game().tiles[FAR] == "1"
    press(tab, "Control+Home f ArrowRight R")
    assert tab.game().tiles[SAFE] == "1"


def test_a_question_mark_is_a_note_that_is_read_aloud_and_survives_a_reload(tab):
    press(tab, "f f")
    assert under_cursor(tab) == "hidden, row 1, column 1"
    tab.page.click("#open-preferences")
    with tab.page.expect_response("**/preferences/"):
        tab.page.check("[name=question_marks]")
    press(tab, "Escape")
    tab.page.focus("#board")
    said = record_speech(tab)
    press(tab, "f f f f ArrowDown f f")
    assert said()[:4] == [
        "Flag planted.",
        "Question mark.",
        "Question mark removed.",
        "Flag planted.",
    ]
    for _ in range(2):
        tab.click(FAR, "right")
    tab.settle()
    tab.page.reload()
    tab.page.focus("#board")
    press(tab, "ArrowDown")
    assert under_cursor(tab) == "question mark, row 2, column 1"
    tab.expect("[data-question]").to_have_count(2)
    tab.expect("#mines-left").to_have_text("9")
    press(tab, "ArrowUp ArrowRight Enter")
    assert under_cursor(tab) == "1, row 1, column 2"
    assert tab.game().tiles[SAFE] == "1"
    tab.expect("[data-question]").to_have_count(1)
    press(tab, "n")
    tab.expect("[data-question]").to_have_count(0)


def test_enter_pressed_twice_on_a_button_makes_no_move(tab):
    def press_twice(button):
        tab.page.focus(button)
        # Sent with their times, so that a busy machine cannot part them.
        keys, now = tab.page.context.new_cdp_session(tab.page), time.time()
        enter = {"key": "Enter", "text": "\r", "timestamp": now}
        for kind in ("keyDown", "keyUp") * 2:
            keys.send("Input.dispatchKeyEvent", {"type": kind, **enter})
        tab.settle()

    tab.page.click("#get-hint")
    tab.page.click("#confirm-practice [value=yes]")
    tab.expect("#board [data-mark]").to_have_count(1)
    press(tab, "Control+Home")
    press_twice("#get-hint")
    tab.expect("#board").to_be_focused()
    assert (tab.game().status, tab.game().move_count) == ("playing", 1)
    press_twice("#new-game")
    tab.expect_status("ready")
    press(tab, "Enter")
    assert tab.game().move_count == 1
