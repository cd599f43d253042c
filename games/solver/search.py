"""The search for a no-guess board."""

import time
from random import Random, SystemRandom

from games import engine
from games.solver import library


def find_board(
    level: engine.Level, first_tile: int, seconds: float, random: Random | None = None
) -> engine.Minefield | None:
    """Lay boards until one needs no guess, or until `seconds` have passed.

    Laying afresh, rather than mending a board, keeps the choice uniform among those that qualify.
    """
    random = random or SystemRandom()
    until = time.monotonic() + seconds
    while True:
        minefield = engine.lay_mines(level, first_tile, random)
        # In this order because few boards pass the first test and nearly all pass the second.
        if library.needs_no_guess(minefield, first_tile) and minefield.bbbv >= level.least_bbbv:
            return minefield
        if time.monotonic() >= until:
            return None
