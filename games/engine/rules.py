from collections.abc import Iterable, Iterator, Sequence
from enum import StrEnum
from typing import NamedTuple

from .grid import Grid
from .masks import mask_of, tiles_in
from .minefield import Minefield
from .position import Look, Position, Status

# A party's rule. With so few lives, clicking at random does not clear a board.
PARTY_LIVES = 3
FREEZE_SECONDS = 5

# Plain strings, because reading an enum's member costs as much as a call.
_HIDDEN, _FLAG, _HIT = Look.HIDDEN.value, Look.FLAG.value, Look.HIT.value
_MINE, _EXPLODED = Look.MINE.value, Look.EXPLODED.value
_TOGGLED: dict[str, str] = {Look.HIDDEN: Look.FLAG, Look.FLAG: Look.HIDDEN}


class Action(StrEnum):
    REVEAL = "reveal"
    FLAG = "flag"
    CHORD = "chord"


class Board(NamedTuple):
    position: Position
    minefield: Minefield

    @property
    def status(self) -> Status:
        return self.position.status

    @property
    def bbbv(self) -> int:
        return self.minefield.bbbv


def starts_game(position: Position, action: Action, tile: int) -> bool:
    """Whether this move, on a board with no mines yet, is the one that lays them."""
    return action == Action.REVEAL and position.tiles[tile] == Look.HIDDEN


def play(
    position: Position, minefield: Minefield | None, action: Action, tile: int, lives: int = 1
) -> Position:
    """The position after a move. The minefield may be None until a move `starts_game`.

    Each mine takes one of the `lives` that the game began with, and becomes a flag if any is left.
    """
    if position.status != Status.PLAYING:
        return position
    if action == Action.FLAG:
        return _toggle_flag(position, tile)
    if minefield is None:
        return position
    targets = [tile] if action == Action.REVEAL else _chorded(position.grid, position.tiles, tile)
    return _reveal(position, minefield, targets, lives)


def flood(
    tiles: Sequence[str], minefield: Minefield, targets: Iterable[int]
) -> Iterator[tuple[int, str]]:
    """Each tile that revealing the targets opens, with its new look."""
    waiting, opened = list(targets), set()
    while waiting:
        tile = waiting.pop()
        if tiles[tile] == _HIDDEN and tile not in opened:
            opened.add(tile)
            yield tile, (look := minefield.opened(tile))
            if look == "0":
                waiting += minefield.grid.around(tile)


def freeze_ms(before: Position, after: Position) -> int:
    """How long the player must wait after the move that led from one position to the other."""
    return (after.tiles.count(Look.HIT) - before.tiles.count(Look.HIT)) * FREEZE_SECONDS * 1000


def disclose(position: Position, minefield: Minefield) -> Position:
    """A finished game's position with its unflagged mines and wrong flags shown."""
    grid, mine_count, tiles = position
    mines, looks = mask_of(minefield.layout, Look.MINE), list(tiles)
    for tile in tiles_in(mines & mask_of(tiles, Look.HIDDEN)):
        looks[tile] = _MINE
    for tile in tiles_in(mask_of(tiles, Look.FLAG) & ~mines):
        looks[tile] = Look.WRONG_FLAG
    return Position(grid, mine_count, "".join(looks))


def replay(
    *,
    width: int,
    height: int,
    mines: Iterable[tuple[int, int]],
    moves: Iterable[tuple[str, int, int]],
    lives: int = 1,
) -> Board:
    """Play (action, x, y) moves on the given (x, y) mines, and return the final board."""
    grid = Grid(width, height)
    minefield = Minefield.with_mines(grid, (grid.tile(x, y) for x, y in mines))
    position = Position.untouched(grid, len(minefield.mines))
    for action, x, y in moves:
        position = play(position, minefield, Action(action), grid.tile(x, y), lives)
    return Board(position, minefield)


def changes(minefield: Minefield, moves: Iterable[tuple[str, int]]) -> Iterator[bool]:
    """Whether each (action, tile) of a won game changed its board.

    A game may have twenty moves for each tile, so only the few that open one are played out.
    """
    grid, looks = minefield.grid, [_HIDDEN] * minefield.grid.size
    flag, reveal = Action.FLAG.value, Action.REVEAL.value
    for action, tile in moves:
        if action == flag:
            yield (look := looks[tile]) in _TOGGLED
            looks[tile] = _TOGGLED.get(look, look)
            continue
        targets = [tile] if action == reveal else _chorded(grid, looks, tile)
        opens = bool(targets) and _HIDDEN in [looks[each] for each in targets]
        if opens:
            for opened, look in flood(looks, minefield, targets):
                # It was won, so any mine that it hit cost only a spare life.
                looks[opened] = Look.HIT if look == _EXPLODED else look
        yield opens


def _toggle_flag(position: Position, tile: int) -> Position:
    grid, mine_count, tiles = position
    look = _TOGGLED.get(tiles[tile], tiles[tile])
    return Position(grid, mine_count, tiles[:tile] + look + tiles[tile + 1 :])


def _chorded(grid: Grid, tiles: Sequence[str], tile: int) -> list[int]:
    around = grid.around(tile)
    looks = [tiles[near] for near in around]
    flags = looks.count(_FLAG) + looks.count(_HIT)
    return list(around) if flags and tiles[tile] == str(flags) else []


def _reveal(position: Position, minefield: Minefield, targets: list[int], lives: int) -> Position:
    grid, mine_count, _ = position
    looks = bytearray(position.tiles, "ascii")
    for tile, look in flood(position.tiles, minefield, targets):
        looks[tile] = ord(look)
    tiles = looks.decode()
    if _EXPLODED in tiles:
        if Position(grid, mine_count, tiles).mines_hit < lives:
            tiles = tiles.replace(Look.EXPLODED, Look.HIT)
    elif tiles.count(_HIDDEN) + tiles.count(_FLAG) + tiles.count(_HIT) == mine_count:
        tiles = tiles.replace(Look.HIDDEN, Look.FLAG)
    return Position(grid, mine_count, tiles)
