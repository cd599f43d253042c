from games.analysis.tests import boards
from games.analysis.tests.boards import PROVABLE, game_on
from games.models import Game
from games.solver.tests.referee import clears_without_guessing


def test_the_loss_shows_at_once_and_the_coach_follows_with_a_safe_tile(visit, ada):
    game_on(PROVABLE, ada)
    tab, held = visit("/play/", player=ada), []
    tab.page.route("**/coach/", lambda route: held.append(route))
    tab.click(boards.UNKNOWN_MINE)
    tab.expect_status("lost")
    tab.wait_until(lambda: held)
    held[0].continue_()
    tab.expect("#coach").to_have_text(
        "A needless guess. Your chance of a mine was 30%."
        " The tile at column 1, row 3 was provably safe."
    )
    tab.expect("#board [data-mark]").to_have_count(1)
    assert tab.tile(10).get_attribute("data-mark") == "safe"


def test_hints_alone_clear_a_no_guess_board_as_practice(visit, ada):
    tab = visit("/play/?level=custom&width=6&height=6&mines=5&mode=no-guess", player=ada)
    tab.new_game()
    tab.click(0)
    tab.settle()
    assert clears_without_guessing(tab.game().minefield, 0)
    # The first click alone clears a few such boards.
    while tab.game().is_in_progress:
        tab.page.click("#get-hint")
        tab.page.click("#board [data-mark=safe]")
        tab.settle()
        assert tab.game().practice
    tab.expect_status("won")


def test_a_board_that_cannot_be_found_is_told_and_nothing_starts(visit, ada):
    tab = visit("/play/?level=custom&width=30&height=16&mines=200&mode=no-guess", player=ada)
    tab.new_game()
    tab.click(200)
    tab.expect("#notice").to_contain_text("No no-guess board with this many mines")
    assert set(tab.tiles()) == {"."}
    game = Game.objects.get()
    assert (game.status, game.mines, game.move_count) == ("ready", "", 0)
