import math

import pytest

from games import engine
from games.analysis.guesses import find_guesses
from games.replays.tests.recordings import SAMPLE, made_up
from games.solver.tests.counting import count_odds


def counted_guesses(recording):
    """Judges every move from scratch, with the tests' own solver."""
    for number, action, tile, _, before, after in recording.steps():
        if action == "flag" or before == after or not any(map(str.isdigit, before.tiles)):
            continue
        layouts, mined = count_odds(before)
        chosen = [tile] if action == "reveal" else before.grid.around(tile)
        if risk := max(mined[near] for near in chosen if before.tiles[near] == "."):
            yield number, pytest.approx(risk / layouts), risk < layouts and all(mined.values())


def test_guesses_are_the_moves_that_an_independent_solver_cannot_prove_safe():
    kinds = set()
    dense = [made_up(seed, engine.custom_level(6, 6, 12)) for seed in range(9)]
    for recording in [*SAMPLE, *dense, made_up(1, engine.LEVELS["medium"])]:
        found = find_guesses(recording, 0, math.inf)
        assert found == (list(counted_guesses(recording)), None)
        kinds |= {(recording.moves[g.number - 1][0], g.was_forced) for g in found.guesses}
    assert kinds >= {("reveal", True), ("reveal", False), ("chord", False)}


def test_instalments_add_up_to_the_whole():
    recording, guesses, after, instalments = SAMPLE[0], [], 0, 0
    while after is not None:
        more, after = find_guesses(recording, after, 0)
        guesses, instalments = guesses + more, instalments + 1
    assert instalments == len(recording.moves)
    assert guesses == find_guesses(recording, 0, math.inf).guesses != []
