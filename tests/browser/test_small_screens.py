"""On a phone, words never hide part of Hard's board in mid-game, and can be read."""

import pytest

from games.lessons import ideas
from games.tests import playing
from tests.browser.tab import PHONE
from tests.cast import make_player

SIDEWAYS = PHONE | {"viewport": {"width": 844, "height": 390}}
UPRIGHT = PHONE | {"viewport": {"width": 390, "height": 844}}
HIDDEN_PIXELS = """({scrollWidth, clientWidth, scrollHeight, clientHeight}) =>
    scrollWidth - clientWidth + scrollHeight - clientHeight"""


def expect_whole_board_beside(tab, words):
    tab.expect(words).to_be_in_viewport(ratio=0.99)
    box, board = (tab.page.locator(each).bounding_box() for each in (words, "#scroller"))
    assert tab.page.eval_on_selector("#scroller", HIDDEN_PIXELS) == 0
    is_above = box["y"] + box["height"] <= board["y"]
    assert is_above or box["x"] >= board["x"] + board["width"]
    assert box["width"] >= 180


@pytest.mark.parametrize("phone", [SIDEWAYS, UPRIGHT], ids=["sideways", "upright"])
def test_a_tip_or_a_notice_hides_no_tile(visit, phone):
    tab = visit("/try/?level=hard", **phone)
    tab.look()
    tab.page.touchscreen.tap(*tab.centre(200))
    tab.expect("#first-tip").not_to_be_empty()
    expect_whole_board_beside(tab, "#first-tip")

    tab.page.tap("#open-picker")
    tab.look()
    tab.page.tap("#picker [value=easy]")
    tab.expect("#notice").not_to_be_empty()
    expect_whole_board_beside(tab, "#notice")


def test_a_hard_drills_words_have_a_column(visit):
    game = playing.started_game(make_player("ada"), "hard", first=200)
    assert ideas.provably_safe(game.position)
    playing.move(game, "reveal", game.mines.index("*"))
    tab = visit("/learn/", game.player, **SIDEWAYS)
    tab.page.click("#practise")
    tab.expect_status("playing")
    expect_whole_board_beside(tab, "#task")
