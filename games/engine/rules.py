from collections.abc import Iterable
from enum import StrEnum
from typing import NamedTuple

from .grid import Grid
from .minefield import Minefield
from .position import Look, Position, Status

_HIDDEN = ord(Look.HIDDEN)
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


def play(position: Position, minefield: Minefield | None, action: Action, tile: int) -> Position:
    """The position after a move. The minefield may be None until a move `starts_game`."""
    if position.status != Status.PLAYING:
        return position
    if action == Action.FLAG:
        return _toggle_flag(position, tile)
    if minefield is None:
        return position
    targets = [tile] if action == Action.REVEAL else _chorded(position, tile)
    return _reveal(position, minefield, targets)


def disclose(position: Position, minefield: Minefield) -> Position:
    """A finished game's position with its unflagged mines and wrong flags shown."""
    shown: dict[tuple[str, bool], str] = {
        (Look.HIDDEN, True): Look.MINE,
        (Look.FLAG, False): Look.WRONG_FLAG,
    }
    mines = minefield.mines
    looks = (shown.get((look, tile in mines), look) for tile, look in enumerate(position.tiles))
    return position._replace(tiles="".join(looks))


def replay(
    *,
    width: int,
    height: int,
    mines: Iterable[tuple[int, int]],
    moves: Iterable[tuple[str, int, int]],
) -> Board:
    """Play (action, x, y) moves on the given (x, y) mines, and return the final board."""
    grid = Grid(width, height)
    minefield = Minefield.with_mines(grid, (grid.tile(x, y) for x, y in mines))
    position = Position.untouched(grid, len(minefield.mines))
    for action, x, y in moves:
        position = play(position, minefield, Action(action), grid.tile(x, y))
    return Board(position, minefield)


def _toggle_flag(position: Position, tile: int) -> Position:
    grid, mine_count, tiles = position
    look = _TOGGLED.get(tiles[tile], tiles[tile])
    return Position(grid, mine_count, tiles[:tile] + look + tiles[tile + 1 :])


def _chorded(position: Position, tile: int) -> list[int]:
    around = position.grid.around(tile)
    flags = [position.tiles[near] for near in around].count(Look.FLAG)
    return list(around) if flags and position.tiles[tile] == str(flags) else []


def _reveal(position: Position, minefield: Minefield, targets: list[int]) -> Position:
    grid, mine_count, _ = position
    looks = bytearray(position.tiles, "ascii")
    while targets:
        tile = targets.pop()
        if looks[tile] == _HIDDEN:
            look = minefield.opened(tile)
            looks[tile] = ord(look)
            if look == "0":
                targets += grid.around(tile)
    tiles = looks.decode()
    closed = tiles.count(Look.HIDDEN) + tiles.count(Look.FLAG)
    if closed == mine_count and Look.EXPLODED not in tiles:
        tiles = tiles.replace(Look.HIDDEN, Look.FLAG)
    return Position(grid, mine_count, tiles)
