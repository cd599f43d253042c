"""Wins with a hand's timing: a folder of recorded games, or a seeded imitation of them."""

import json
import math
from pathlib import Path
from random import Random
from typing import NamedTuple

from games import engine
from games.engine import Action, Minefield, Position
from games.solver.tests.frontier import read_clues, settle

# In recorded Hard games of strong players the median gap is 170 ms, and one in nine is under 100.
MEDIAN_GAP_MS, GAP_SPREAD = 170, 0.43


class Move(NamedTuple):
    action: Action
    tile: int
    ms: int


class Win(NamedTuple):
    name: str
    minefield: Minefield
    moves: list[Move]

    @property
    def untouched(self):
        return Position.untouched(self.minefield.grid, len(self.minefield.mines))

    @property
    def level(self):
        """The ranked level with as many mines, so that an 8 × 8 board counts as Easy."""
        count = len(self.minefield.mines)
        return next((slug for slug, of in engine.LEVELS.items() if of.mines == count), "custom")

    def positions(self):
        """The position after each move."""
        position = self.untouched
        for action, tile, _ in self.moves:
            yield (position := engine.play(position, self.minefield, action, tile))


def add_option(parser):
    parser.add_argument(
        "--games",
        type=Path,
        metavar="FOLDER",
        help="recorded games, each a .json file with the width, height, mines and moves of a"
        " game in a player's export; by default, a seeded imitation",
    )


def load(folder, levels):
    """The wins in the folder, or without one, an imitation for each of these levels."""
    if folder is None:
        return [imitate(engine.LEVELS[slug], seed) for seed, slug in enumerate(levels)]
    games = [read(path) for path in sorted(folder.glob("*.json"))]
    if not (wins := [game for game in games if [*game.positions()][-1].status == "won"]):
        raise SystemExit(f"{folder} has no .json file of a game that was won.")
    return wins


def read(path):
    game = json.loads(path.read_text())
    grid = engine.Grid(game["width"], game["height"])
    minefield = Minefield.with_mines(grid, (grid.tile(x, y) for x, y in game["mines"]))
    moves = [Move(Action(action), grid.tile(x, y), ms) for action, x, y, ms in game["moves"]]
    return Win(path.stem, minefield, moves)


def imitate(level, seed):
    """It makes the nearest move that single numbers allow, by a solver that is not the site's.

    When there is none it opens the nearest safe tile, as after harder thought or a lucky guess.
    """
    random, grid = Random(seed), level.grid
    tile, ms = random.randrange(grid.size), 0
    win = Win(f"{level.slug}-{seed}", engine.deal(level, tile, random), [])
    position, planned = win.untouched, [(Action.REVEAL, tile)]
    while True:
        for action, tile in planned:
            position = engine.play(position, win.minefield, action, tile)
            win.moves.append(Move(action, tile, ms))
            ms += round(random.lognormvariate(math.log(MEDIAN_GAP_MS), GAP_SPREAD))
        if position.status == "won":
            return win
        planned = _next_moves(position, win.minefield, tile, random)


def _next_moves(position, minefield, last, random):
    grid, _, tiles = position
    is_mine, _ = settle(read_clues(position))
    safe = [tile for tile, mine in is_mine.items() if not mine]
    safe = safe or [t for t, look in enumerate(tiles) if look == "." and t not in minefield.mines]
    target = min(safe, key=lambda tile: (math.dist(grid.place(tile), grid.place(last)), tile))
    for number in (near for near in grid.around(target) if tiles[near].isdigit()):
        mines = [near for near in grid.around(number) if is_mine.get(near)]
        flags = [(Action.FLAG, mine) for mine in mines if tiles[mine] == "."]
        if len(mines) == int(tiles[number]) and len(flags) < 2 and random.random() < 0.25:
            return [*flags, (Action.CHORD, number)]
    return [(Action.REVEAL, target)]
