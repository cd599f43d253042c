from fractions import Fraction
from random import Random

import pytest

from games import engine
from games.solver import library
from games.solver.tests.counting import count_odds
from games.solver.tests.positions import brute_force, met_in_a_game


def positions(level, games):
    random = Random(1)
    return [position for _ in range(games) for position in met_in_a_game(level, random)]


def counted(position):
    layouts, mined = count_odds(position)
    return {tile: Fraction(count, layouts) for tile, count in mined.items()}


def assert_same(odds, exact):
    assert odds == pytest.approx(exact, abs=1e-12)
    # Verdicts rest on these being exact.
    assert {t: o for t, o in odds.items() if o in (0, 1)} == {
        t: o for t, o in exact.items() if o in (0, 1)
    }


@pytest.mark.parametrize("shape", [(5, 5, 4), (6, 5, 3), (5, 5, 13)])
def test_odds_equal_brute_force_whatever_is_flagged(shape):
    small = positions(engine.custom_level(*shape), games=10)
    assert len(small) > 15
    for position in small:
        exact = brute_force(position)
        assert_same(library.mine_odds(position), exact)
        assert counted(position) == exact


def test_odds_on_hard_boards_equal_a_count_in_whole_numbers():
    for position in positions(engine.LEVELS["hard"], games=1)[::4]:
        assert_same(library.mine_odds(position), counted(position))


def test_what_nearby_numbers_prove_safe_is_safe_on_the_whole_board():
    random, proven = Random(2), 0
    for position in positions(engine.LEVELS["hard"], games=1)[::4]:
        exact = counted(position)
        for tile in random.sample(sorted(exact), 10):
            safe = library.safe_nearby(position, tile)
            assert [near for near in safe if exact[near]] == []
            proven += len(safe)
    assert proven > 100
