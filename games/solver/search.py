"""The search for a no-guess board."""

import time
from random import Random, SystemRandom

from games import engine
from games.solver import library

# A search goes to the back of the queue after this much work, so that a hopeless one holds nobody
# up. It is processor time, so that on a busy machine too a ranked board takes a single turn.
TURN_SECONDS = 0.1


def find_board(
    level: engine.Level, first_tile: int, until: float, random: Random | None = None
) -> engine.Minefield | None:
    """Lay boards until one needs no guess, the turn is over, or time.monotonic() passes `until`.

    Laying afresh, rather than mending a board, keeps the choice uniform among those that qualify.
    """
    random = random or SystemRandom()
    turn_ends = time.process_time() + TURN_SECONDS
    while True:
        minefield = engine.lay_mines(level, first_tile, random)
        # In this order because few boards pass the first test and nearly all pass the second.
        if library.needs_no_guess(minefield, first_tile) and minefield.bbbv >= level.least_bbbv:
            return minefield
        if time.process_time() >= turn_ends or time.monotonic() >= until:
            return None
