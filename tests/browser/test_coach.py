from games.models import Game
from games.solver.tests.positions import drawn
from games.solver.tests.referee import clears_without_guessing
from games.tests import boards
from games.tests.boards import PROVABLE, game_on


def reasons(tab):
    letters = tab.page.locator("#board [data-tile]").evaluate_all(
        "tiles => tiles.map(tile => tile.dataset.reason ?? null)"
    )
    return {tile: letter for tile, letter in enumerate(letters) if letter is not None}


def test_one_proof_at_a_time_is_on_the_board(visit, ada):
    game = game_on(PROVABLE, ada, ("reveal", boards.UNKNOWN_SAFE))
    tab = visit("/play/", player=ada)
    tab.click(boards.PROVEN_MINE)
    for is_replay in (False, True):
        if is_replay:
            tab.go(f"/games/{game.public_id}/")
        tab.expect("#board [data-tile=exploded]").to_have_attribute("data-mark", "mine")
        assert reasons(tab) == {7: "A", 8: "B"}
        tab.page.click(".alternative summary")
        tab.expect("#board [data-mark]").to_have_attribute("data-mark", "safe")
        assert reasons(tab) == {7: "A", 6: "B"}
        assert tab.accessibility_faults() == []
    tab.page.wait_for_selector("[data-guess]")
    tab.page.keyboard.press("g")
    tab.expect("#why").to_contain_text("A needless guess.")
    tab.expect("#board [data-reason]").to_have_count(2)
    tab.page.keyboard.press("Home")
    tab.expect("#why").to_be_hidden()
    tab.expect("[data-mark]:is(#board *), [data-reason]").to_have_count(0)


def test_a_hint_by_the_mine_count_marks_the_counter_until_the_next_move(visit, ada):
    game_on(drawn("..*..", ".....", "*.*..", ".....", "....."), ada)
    tab = visit("/play/", player=ada)
    tab.page.click("#get-hint")
    tab.expect("#mines-left").to_have_attribute("data-reason", "")
    assert reasons(tab) == {6: ""}
    tab.page.click("#board [data-mark=safe]")
    tab.expect("[data-reason]").to_have_count(0)


def test_the_loss_shows_at_once_and_the_coach_follows_with_a_safe_tile(visit, ada):
    game_on(PROVABLE, ada)
    tab, held = visit("/play/", player=ada), []
    tab.page.route("**/coach/", lambda route: held.append(route))
    tab.click(boards.UNKNOWN_MINE)
    tab.expect_status("lost")
    tab.wait_until(lambda: held)
    held[0].continue_()
    tab.expect("#coach").to_contain_text(
        "A needless guess. The chance of a mine was 30%."
        " The tile at column 1, row 3 was provably safe."
    )
    tab.expect("#board [data-mark]").to_have_count(1)
    assert tab.tile(10).get_attribute("data-mark") == "safe"
    assert reasons(tab) == {7: "A", 6: "B"}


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
