import pytest
from django.urls import reverse

from games import engine
from games.analysis.tests import boards
from games.analysis.tests.boards import FORCED, PROVABLE, game_on
from games.solver import service
from games.tests.playing import move, started_game, won_game


def coach(client, game):
    return client.get(reverse("analysis:coach", args=[game.public_id])).text


def test_a_mine_that_the_numbers_proved(client, ada):
    line = coach(client, game_on(PROVABLE, ada, ("reveal", boards.PROVEN_MINE)))
    assert "A proven mine." in line
    assert 'data-mark-tile="10" data-mark="safe">column 1, row 3<' in line


def test_a_proven_mine_when_nothing_was_safe_names_the_safest_tile(client, ada):
    line = coach(client, game_on(FORCED, ada, ("reveal", boards.SURE_MINE)))
    assert "A proven mine." in line
    assert 'data-mark="safest">column 4, row 3</span>, with a chance of 6.3%' in line


def test_a_guess_while_a_tile_was_provably_safe(client, ada):
    line = coach(client, game_on(PROVABLE, ada, ("reveal", boards.UNKNOWN_MINE)))
    assert "A needless guess." in line
    assert "was 30%." in line
    assert 'data-mark-tile="10" data-mark="safe"' in line


def test_a_forced_guess_gives_its_odds_and_the_best_on_offer(client, ada):
    line = coach(client, game_on(FORCED, ada, ("reveal", boards.MINE_OF_A_PAIR)))
    assert "A forced guess." in line
    assert "was 50%; the best on offer was 6.3%" in line
    assert 'data-mark-tile="3" data-mark="safest"' in line


def test_a_forced_guess_at_the_best_odds_is_bad_luck(client, ada):
    line = coach(client, game_on(FORCED, ada, ("reveal", boards.FAR_MINE)))
    assert "was 6.3%, the best on offer: bad luck." in line
    assert "data-mark" not in line


def test_a_chord_on_a_wrong_flag_names_the_wrong_one(client, ada):
    line = coach(client, game_on(PROVABLE, ada, ("flag", 11), ("flag", 12), ("chord", 7)))
    assert "A chord on a wrong flag." in line
    assert 'data-mark-tile="12"' in line


def test_wrong_flags_do_not_make_a_guess_forced(client, ada):
    flags = [("flag", tile) for tile in (10, 12, 14)]
    line = coach(client, game_on(PROVABLE, ada, *flags, ("reveal", boards.UNKNOWN_MINE)))
    assert "A needless guess." in line
    assert "The tile that you flagged" in line


@pytest.mark.parametrize("corner_is_open", [False, True])
def test_advice_to_guess_owns_up_to_fields_safe_corner(ada_client, ada, corner_is_open):
    # Opening the bottom right shows the numbers of FORCED, and the top left a lone 1.
    mines = [1, *range(100, 146), 357, 359, 397]
    minefield = engine.Minefield.with_mines(engine.LEVELS["field"].grid, mines)
    game = started_game(ada, "field", minefield=minefield, first=399)
    if corner_is_open:
        move(game, "reveal", 0)
    hint = ada_client.post(reverse("analysis:hint"), {"game": game.public_id}).text
    game.refresh_from_db()
    move(game, "reveal", 359)
    for line in (hint, coach(ada_client, game)):
        assert "No tile" in line
        assert ("the top-left tile is never a mine" in line) != corner_is_open


def test_a_win_needs_no_coach(client, ada):
    assert coach(client, won_game(ada)) == ""


def test_a_solver_failure_is_told_with_a_way_to_ask_again(client, ada, monkeypatch):
    monkeypatch.setattr(service.ODDS, "most", 0)
    line = coach(client, game_on(PROVABLE, ada, ("reveal", boards.PROVEN_MINE)))
    assert "The solver is busy" in line
    assert "Ask the coach again" in line


def test_query_count(client, ada, django_assert_num_queries):
    game = game_on(PROVABLE, ada, ("reveal", boards.PROVEN_MINE))
    with django_assert_num_queries(2):
        coach(client, game)
