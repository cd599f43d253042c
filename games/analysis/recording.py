"""A finished game's mines and moves, played again by the engine."""

from collections.abc import Iterator
from typing import NamedTuple

from games import engine
from games.engine import Action, Minefield, Position, Status


class Step(NamedTuple):
    number: int
    action: Action
    tile: int
    ms: int
    before: Position
    after: Position

    def changed_tiles(self) -> list[int]:
        """Found by spreading from the move, so that the cost is the change's, not the board's."""
        old, new, around = self.before.tiles, self.after.tiles, self.after.grid.around
        if self.after.status == Status.WON:
            return differences(self.before, self.after)
        changed: set[int] = set()
        unvisited = [self.tile, *around(self.tile)]
        while unvisited:
            tile = unvisited.pop()
            if old[tile] != new[tile] and tile not in changed:
                changed.add(tile)
                unvisited += around(tile)
        return sorted(changed)


class Recording(NamedTuple):
    minefield: Minefield
    # The action, tile and milliseconds of each move.
    moves: list[tuple[str, int, int]]

    @property
    def start(self) -> Position:
        return Position.untouched(self.minefield.grid, len(self.minefield.mines))

    def steps(self) -> Iterator[Step]:
        before = self.start
        for number, (name, tile, ms) in enumerate(self.moves, start=1):
            action = Action(name)
            after = engine.play(before, self.minefield, action, tile)
            yield Step(number, action, tile, ms, before, after)
            before = after


def differences(before: Position, after: Position) -> list[int]:
    return [tile for tile, look in enumerate(after.tiles) if look != before.tiles[tile]]


def is_begun(position: Position) -> bool:
    return any(digit in position.tiles for digit in "012345678")
