"""Plays no-guess boards with a solver of the tests' own.

For a longer run than the tests make: python -m games.solver.tests.referee hard 1000
"""

import argparse
import math
import sys
from random import Random

from games import engine
from games.engine import Action, Position, Status
from games.solver import library
from games.solver.tests.counting import count_odds
from games.solver.tests.frontier import read_clues, settle


def provably_safe(position):
    is_mine, _ = settle(read_clues(position))
    easy = [tile for tile, mine in is_mine.items() if not mine]
    return easy or [tile for tile, layouts in count_odds(position).mined.items() if not layouts]


def clears_without_guessing(minefield, first_tile):
    position, safe = Position.untouched(minefield.grid, len(minefield.mines)), [first_tile]
    while safe:
        for tile in safe:
            position = engine.play(position, minefield, Action.REVEAL, tile)
        safe = provably_safe(position) if position.status == Status.PLAYING else []
    return position.status == Status.WON


def seeded_boards(level, count):
    """No-guess boards, each with its first tile."""
    random = Random(level.slug)
    for _ in range(count):
        first_tile = random.randrange(level.grid.size)
        while not (minefield := library.find_board(level, first_tile, math.inf, random)):
            pass
        yield minefield, first_tile


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("level", choices=engine.LEVELS)
    parser.add_argument("boards", type=int)
    options = parser.parse_args()
    boards = seeded_boards(engine.LEVELS[options.level], options.boards)
    cleared = sum(clears_without_guessing(*board) for board in boards)
    print(f"Cleared {cleared} of {options.boards} boards without a guess.")
    sys.exit(cleared != options.boards)
