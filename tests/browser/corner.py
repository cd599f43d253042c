"""A game in progress on known mines, for tests of the controls. Its top left corner is:

* 1 0 1 *     NUMBER is the first 1 of the top row. MINE is to its left, and SAFE is below MINE.
. 1 0 1 .
. 1 1 1 .
. . * . .
"""

from games import engine
from games.tests.playing import started_game

MINE, NUMBER, SAFE = 0, 1, 9
# A hidden 1 that touches nothing open.
FAR = 68


def corner_game(player, **options):
    level = engine.LEVELS["easy"]
    minefield = engine.Minefield.with_mines(level.grid, [MINE, 4, 29, *range(72, 77), 45, 80])
    return started_game(player, minefield=minefield, first=2, **options)


def hidden_tiles(game):
    return [tile for tile, look in enumerate(game.tiles) if look == "."]
