import math
from random import Random

import pytest

from games import engine
from games.solver import library
from games.solver.tests.referee import clears_without_guessing, seeded_boards

CUSTOM = [engine.custom_level(*shape) for shape in [(5, 5, 8), (5, 5, 1), (40, 6, 35), (6, 40, 35)]]


@pytest.mark.parametrize("level", [*engine.LEVELS.values(), *CUSTOM], ids=lambda level: level.slug)
def test_an_independent_solver_clears_boards_that_keep_every_rule(level):
    for minefield, first_tile in seeded_boards(level, 25):
        assert clears_without_guessing(minefield, first_tile)
        assert len(minefield.mines) == level.mines
        assert minefield.opened(first_tile) == "0"
        assert minefield.bbbv >= level.least_bbbv
        assert not minefield.mines & level.never_mined


def test_the_independent_solver_fails_most_ordinary_hard_boards():
    random = Random(1)
    boards = [engine.deal(engine.LEVELS["hard"], 200, random) for _ in range(20)]
    assert sum(clears_without_guessing(board, 200) for board in boards) < 10


def test_a_hopeless_search_ends_soon_with_no_board():
    assert library.find_board(engine.custom_level(30, 16, 200), 200, math.inf, Random(1)) is None


def test_a_board_that_the_first_click_clears_needs_no_guess():
    assert library.find_board(engine.custom_level(5, 5, 16), 12, 0, Random(1))
