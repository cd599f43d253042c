from games.lessons import ideas, progress
from games.lessons.tests.test_pages import lose_at_the_wall, put_board
from tests.browser.tab import PHONE
from tests.cast import make_player


def clear_by_logic(tab):
    while (game := tab.game()).is_in_progress:
        tab.click(ideas.provably_safe(game.position)[0])
        tab.settle()


def test_a_lesson_explains_wrong_moves_and_follows_another_tab(visit):
    player = make_player("ada")
    tab = visit("/learn/", player, **PHONE)
    assert tab.accessibility_faults() == []
    put_board(player)
    tab.page.click("[data-lesson='1-1']")
    tab.page.press("#new-game", "Enter")
    tab.expect_status("playing")

    tab.look()
    tab.page.touchscreen.tap(*tab.centre(1))
    tab.expect("#feedback").to_contain_text("only by luck")
    tab.page.reload()
    tab.expect("#feedback").to_contain_text("only by luck")
    tab.page.touchscreen.tap(*tab.centre(4))
    tab.expect_status("lost")
    tab.expect("#feedback .proof").not_to_have_count(0)
    tab.expect("#board [data-reason]").not_to_have_count(0)
    assert tab.accessibility_faults() == []
    assert not tab.scrolls_sideways()

    other = tab.second_tab("/learn/1-1/board/")
    other.page.press("#again", "Enter")
    other.expect_status("playing")
    other.page.close()
    tab.expect_status("playing")
    tab.expect("#feedback").to_contain_text("you have seen its mines")
    tab.win()
    tab.expect("#next-board").to_have_text("Next board")
    tab.expect("#boards-cleared .cleared").to_have_count(0)
    tab.page.press("#next-board", "Enter")
    tab.expect_status("playing")
    tab.look()
    clear_by_logic(tab)
    tab.expect("#boards-cleared .cleared").to_have_count(1)
    tab.expect("#next-board").to_have_text("Next board")


def test_a_loss_comes_back_as_a_drill(visit):
    lose_at_the_wall(player := make_player("ada"))
    tab = visit("/learn/", player)
    tab.expect("#costliest").to_have_text("The 1-1 pattern")
    tab.page.click("#practise")
    tab.expect_status("playing")
    tab.page.press("#get-hint", "Enter")
    tab.expect("#board [data-mark=safe]").to_have_count(1)
    tab.click(ideas.provably_safe(progress.current_board(player, "your-games").position)[0])
    tab.expect("#feedback").to_contain_text("you were shown the answer")
    tab.expect("#next-board").to_have_text("Next board")
    with tab.page.expect_navigation():
        tab.page.press("#next-board", "Enter")
    tab.look()
    tab.click(ideas.provably_safe(progress.current_board(player, "your-games").position)[0])
    tab.expect("#feedback").to_contain_text("You found it.")
