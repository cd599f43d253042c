import pytest

from tests.browser.corner import FAR, MINE, NUMBER, SAFE, corner_game

PRESSED = "#board [data-tile=hidden].pressed"


@pytest.fixture
def tab(visit, ada):
    corner_game(ada)
    return visit("/play/", ada)


def actions(tab):
    tab.settle()
    return [move.action for move in tab.game().moves.order_by("number")][1:]


def test_a_reveal_waits_for_the_release_and_a_flag_does_not(tab):
    mouse = tab.page.mouse
    tab.point_at(FAR)
    mouse.down()
    assert actions(tab) == []
    mouse.up()
    tab.point_at(MINE)
    mouse.down(button="right")
    assert actions(tab) == ["reveal", "flag"]


def test_the_press_follows_the_pointer_and_a_release_off_the_board_does_nothing(tab):
    tab.point_at(FAR)
    tab.page.mouse.down()
    tab.point_at(SAFE)
    assert tab.page.locator(PRESSED).count() == 1
    assert tab.tile(SAFE).get_attribute("class") == "pressed"
    tab.page.mouse.move(5, 400)
    tab.page.mouse.up()
    assert (actions(tab), tab.page.locator(PRESSED).count()) == ([], 0)
    tab.expect("#face").to_have_attribute("data-face", "smile")


def test_ctrl_click_flags_and_a_click_on_the_flag_opens_nothing(tab):
    tab.tile(MINE).click(modifiers=["Control"])
    tab.click(MINE)
    tab.settle()
    assert (tab.tiles()[MINE], tab.game().status) == ("F", "playing")


@pytest.mark.parametrize(
    "gesture",
    [
        "+left -left",
        "+middle -middle",
        "+left +right -left -right",
        "+left +right -right -left",
        "+right +left -left -right",
        "+right +left -right -left",
    ],
)
def test_each_way_to_chord_chords_once_and_leaves_nothing_pressed(tab, gesture):
    tab.click(MINE, "right")
    tab.point_at(NUMBER)
    for event in gesture.split():
        (tab.page.mouse.down if event[0] == "+" else tab.page.mouse.up)(button=event[1:])
    assert actions(tab) == ["flag", "chord"]
    assert (tab.tiles()[SAFE], tab.tiles().count("F")) == ("1", 1)
    assert tab.page.locator("#board .pressed").count() == 0


def test_a_left_click_does_not_chord_when_the_player_prefers_so(visit, bea):
    bea.left_click_chords = False
    bea.save()
    corner_game(bea)
    tab = visit("/play/", bea)
    tab.click(MINE, "right")
    tab.click(NUMBER)
    tab.settle()
    assert tab.tiles()[SAFE] == "."


def test_a_chord_on_a_wrong_flag_loses_and_the_verdict_says_why(tab):
    tab.click(SAFE, "right")
    tab.click(NUMBER, "middle")
    tab.expect("#coach").to_contain_text("A chord on a wrong flag")
    assert (tab.tiles()[MINE], tab.tiles()[SAFE], tab.tiles().count("*")) == ("X", "W", 9)
    tab.point_at(FAR)
    tab.page.mouse.down()
    tab.expect("#face").to_have_attribute("data-face", "dead")


def test_space_flags_and_chords_under_the_pointer_only_with_the_right_flags(tab):
    def space_over(*tiles):
        for tile in tiles:
            tab.point_at(tile)
            tab.page.keyboard.press("Space")
        tab.settle()
        return tab.tiles()[MINE] + tab.tiles()[SAFE]

    assert space_over(NUMBER) == ".."
    assert space_over(MINE, SAFE, NUMBER) == "FF"
    assert space_over(SAFE, NUMBER) == "F1"


def test_space_neither_scrolls_nor_presses_new_game_again(visit, ada):
    tab = visit("/play/", ada, viewport={"width": 1000, "height": 500})
    tab.new_game()
    game = tab.game()
    for place in (None, (5, 300)):
        if place:
            tab.page.mouse.click(*place)
        tab.page.keyboard.press("Space")
        tab.settle()
    assert tab.page.evaluate("document.documentElement.scrollHeight > innerHeight")
    assert (tab.game(), tab.game().move_count, tab.page.evaluate("scrollY")) == (game, 0, 0)


def test_marks_show_without_the_server(visit, ada, network):
    corner_game(ada)
    line = network()
    tab = visit("/play/", ada, via=line)
    line.cut()
    tab.point_at(NUMBER)
    tab.page.mouse.down()
    assert tab.page.locator(PRESSED).count() == 2
    assert tab.page.get_attribute("#face", "data-face") == "limbo"
    tab.page.mouse.up()
    for tile in range(54, 66):
        tab.click(tile, "right")
    assert (tab.tiles()[54:66], tab.page.text_content("#mines-left")) == ("F" * 12, "-2")


def test_flags_do_not_flicker_as_earlier_replies_land(visit, ada, network):
    corner_game(ada)
    tab = visit("/play/", ada, via=network(rtt=0.3))
    tab.page.evaluate("""() => {
        window.seen = [];
        const board = document.getElementById("board");
        new MutationObserver(() => {
            const count = board.querySelectorAll("[data-tile=flag]").length;
            if (count !== (seen.at(-1) ?? 0)) seen.push(count);
        }).observe(board, {subtree: true, childList: true, attributes: true});
    }""")
    tab.click(53)
    for tile in (MINE, 45, 72, 72, 73):
        tab.click(tile, "right")
    tab.settle()
    assert tab.page.evaluate("seen") == [1, 2, 3, 2, 3]
    assert tab.tiles() == tab.game().tiles
