import re

import pytest
from django.urls import reverse

from games import engine
from games.analysis.proofs import Pattern
from games.analysis.tests.reading import marks, words
from games.solver import service
from games.tests import boards
from games.tests.boards import FORCED, PROVABLE, game_on
from games.tests.playing import move, started_game, won_game

# Opening the bottom right shows the numbers of FORCED, and the top left a lone 1.
FIELD_MINES = [1, *range(100, 146), 357, 359, 397]


def coach(client, game):
    return client.get(reverse("analysis:coach", args=[game.public_id])).text


def test_a_proven_mine_has_its_proof_and_folds_away_that_of_a_safe_tile(client, ada):
    line = coach(client, game_on(PROVABLE, ada, ("reveal", boards.PROVEN_MINE)))
    reason, alternative = line.split('class="alternative"')
    assert words(reason).startswith(
        "A proven mine. The tile at column 2, row 3 had to be one."
        " The 2 (column 3, row 2) needs one mine more than the 1 (column 4, row 2)"
    )
    assert marks(reason) == {"mark": {"11": "mine"}, "reason": {"7": "A", "8": "B"}, "proven": {}}
    assert 'href="/learn/1-2/"' in reason
    assert "Lesson: The 1-2 pattern" in words(reason)
    assert marks(alternative)["mark"] == {"10": "safe"}
    assert 'data-mark-tile="10" data-mark="safe">column 1, row 3<' in alternative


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
    assert marks(line)["mark"] == {"12": "safe"}


def test_a_wrong_flag_that_the_numbers_left_open_has_no_proof(client, ada):
    line = coach(client, game_on(FORCED, ada, ("flag", 7), ("chord", 1)))
    assert words(line).endswith("There was no mine under the flag at column 3, row 2.")


def test_a_replay_explains_each_guess_and_speaks_of_nobody(client, ada):
    moves = ("reveal", boards.UNKNOWN_SAFE), ("flag", 11), ("reveal", 10), ("reveal", 24)
    game = game_on(PROVABLE, ada, *moves)
    whys = [client.get(reverse("analysis:why", args=[game.public_id, n])) for n in range(7)]
    assert [why.status_code for why in whys] == [404, 404, 200, 404, 404, 200, 404]
    assert "A needless guess. The chance of a mine was 30%." in words(whys[2].text)
    assert marks(whys[2].text)["mark"] == {"10": "safe"}
    listed = client.get(reverse("analysis:guesses", args=[game.public_id, 0])).text
    assert re.findall(r"/why/(\d+)/", listed) == ["2"]
    page = client.get(reverse("replays:replay", args=[game.public_id])).text
    for text in (page, listed, whys[2].text, coach(client, game)):
        assert not re.search(r"(?i)\byour?\b", words(text))


def test_opening_fields_corner_is_no_guess(client, ada):
    minefield = engine.Minefield.with_mines(engine.LEVELS["field"].grid, FIELD_MINES)
    game = started_game(ada, "field", minefield=minefield, first=399)
    move(game, "reveal", 0)
    move(game, "reveal", 359)
    listed = client.get(reverse("analysis:guesses", args=[game.public_id, 0])).text
    assert re.findall(r'data-guess="(\d+)"', listed) == ["3"]
    assert client.get(reverse("analysis:why", args=[game.public_id, 2])).status_code == 404


def test_wrong_flags_do_not_make_a_guess_forced(client, ada):
    flags = [("flag", tile) for tile in (10, 12, 14)]
    line = coach(client, game_on(PROVABLE, ada, *flags, ("reveal", boards.UNKNOWN_MINE)))
    assert "A needless guess." in line
    assert "The flagged tile" in line


@pytest.mark.parametrize("corner_is_open", [False, True])
def test_advice_to_guess_owns_up_to_fields_safe_corner(ada_client, ada, corner_is_open):
    minefield = engine.Minefield.with_mines(engine.LEVELS["field"].grid, FIELD_MINES)
    game = started_game(ada, "field", minefield=minefield, first=399)
    if corner_is_open:
        move(game, "reveal", 0)
    hint = ada_client.post(reverse("analysis:hint"), {"game": game.public_id}).text
    game.refresh_from_db()
    move(game, "reveal", 359)
    for line in (hint, coach(ada_client, game)):
        assert "No tile" in line
        assert ("the top-left tile is never a mine" in line) != corner_is_open


def test_every_pattern_has_its_lesson(ada_client):
    for pattern in Pattern:
        assert ada_client.get(reverse("lessons:lesson", args=[pattern.value])).status_code == 200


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
