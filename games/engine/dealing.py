from random import Random

from .levels import Level
from .minefield import Minefield


def lay_mines(level: Level, first_tile: int, random: Random) -> Minefield:
    """Mines laid uniformly so that `first_tile` is a zero, whatever the 3BV comes to."""
    clear = {first_tile, *level.grid.around(first_tile), *level.never_mined}
    candidates = [tile for tile in range(level.grid.size) if tile not in clear]
    return Minefield.with_mines(level.grid, random.sample(candidates, level.mines))


def deal(level: Level, first_tile: int, random: Random) -> Minefield:
    """A board that meets every rule of the level. Laying afresh keeps the choice uniform."""
    while True:
        minefield = lay_mines(level, first_tile, random)
        if minefield.bbbv >= level.least_bbbv:
            return minefield
