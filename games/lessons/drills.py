"""Makes a lesson's boards. This runs in a worker.

Random boards seldom need a given pattern, so a search would be long. Instead a board that does is
changed a tile at a time, each change is kept only if the board still needs the idea, and the
result is turned. That is a bounded amount of work, and cannot fail.
"""

from collections.abc import Container, Iterator
from itertools import product
from random import Random

from games.engine import Board, Grid, Look, Minefield, Position, Status
from games.lessons import ideas
from games.lessons.sketches import SKETCHES

GRID = Grid(6, 6)
CHANGES = 10
MOST_TRIES = 150

_OPEN, _SAFE, _MINE = "_.*"
# In these lessons, finding the mines is the player's work.
_UNFLAGGED = ("numbers", "flags", "fewer-clicks")


def generate(slug: str, seed: int) -> Board:
    random = Random(seed)
    board = first = drawn(slug, random.choice(SKETCHES[slug]))
    kept = 0
    for _ in range(MOST_TRIES):
        changed = drawn(slug, _changed(sketch_of(board), random))
        if changed != board and _is_as_tidy(changed, first) and fits(slug, changed):
            board, kept = changed, kept + 1
        if kept == CHANGES:
            break
    return turned(board, random)


def fits(slug: str, board: Board) -> bool:
    return (
        board.status == Status.PLAYING
        and len(ideas.left_to_open(board)) > 1
        and _is_one_clearing(board.position)
        and ideas.NEEDS[slug](board)
    )


def _is_as_tidy(board: Board, first: Board) -> bool:
    """Left alone, random changes fill a board with mines."""
    return (
        board.position.mine_count <= first.position.mine_count + 1
        and len(ideas.left_to_open(board)) <= len(ideas.left_to_open(first)) + 2
        and board.position.tiles.count("0") >= first.position.tiles.count("0") * 0.6
    )


def _is_one_clearing(position: Position) -> bool:
    """Scattered numbers would hide the pattern, so all are joined side to side to an empty tile."""
    unreached = {GRID.place(tile) for tile, look in enumerate(position.tiles) if look.isdigit()}
    reached = [GRID.place(position.tiles.index("0"))] if "0" in position.tiles else []
    for x, y in reached:
        beside = unreached & {(x - 1, y), (x + 1, y), (x, y - 1), (x, y + 1)}
        unreached -= beside
        reached += beside
    return not unreached


def drawn(slug: str, sketch: str) -> Board:
    """The engine opens the sketch's open tiles, so its zeros spread as in any game."""
    sketch = sketch.replace(" ", "")
    minefield = Minefield(GRID, sketch.replace(_OPEN, _SAFE))
    untouched = Board(Position.untouched(GRID, len(minefield.mines)), minefield)
    board = ideas.opened(untouched, (tile for tile, sign in enumerate(sketch) if sign == _OPEN))
    if slug in _UNFLAGGED:
        return board
    return Board(with_flags(board.position, ideas.findings(board.position)[1]), minefield)


def sketch_of(board: Board) -> str:
    pairs = zip(board.position.tiles, board.minefield.layout, strict=True)
    return "".join(_OPEN if look.isdigit() else sign for look, sign in pairs)


def with_flags(position: Position, flags: set[int]) -> Position:
    looks = (
        look if look.isdigit() else Look.FLAG if tile in flags else Look.HIDDEN
        for tile, look in enumerate(position.tiles)
    )
    return position._replace(tiles="".join(looks))


def turned(board: Board, random: Random, unlike: Container[str] = ()) -> Board:
    """Mirrored at random, and a square board also turned. The shape stays.

    Its mines lie unlike each of the given layouts, if its symmetry allows.
    """
    turns = list(_turns(board))
    return random.choice([each for each in turns if each.minefield.layout not in unlike] or turns)


def _turns(board: Board) -> Iterator[Board]:
    position, minefield = board
    width, height = grid = position.grid
    for across, down, is_transposed in product((1, -1), (1, -1), {False, width == height}):
        places = product(range(height)[::down], range(width)[::across])
        order = [grid.tile(y, x) if is_transposed else grid.tile(x, y) for y, x in places]
        tiles, layout = ("".join(t[i] for i in order) for t in (position.tiles, minefield.layout))
        yield Board(position._replace(tiles=tiles), Minefield(grid, layout))


def _changed(sketch: str, random: Random) -> str:
    """Only in and beside the closed tiles, so that the board keeps the look of a game."""
    signs = list(sketch)
    tile = random.choice([tile for tile, sign in enumerate(signs) if sign != _OPEN])
    near = random.choice(GRID.around(tile))
    if signs[tile] != signs[near] and random.random() < 0.4:
        signs[tile], signs[near] = signs[near], signs[tile]
    else:
        signs[near] = random.choice([sign for sign in (_OPEN, _SAFE, _MINE) if sign != signs[near]])
    return "".join(signs)
