from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import cached_property
from typing import Self

from .grid import Grid
from .position import Look, Position


@dataclass(frozen=True)
class Minefield:
    """What the player must not know: `*` for each mine and `.` for each other tile."""

    grid: Grid
    layout: str = field(repr=False)

    @classmethod
    def with_mines(cls, grid: Grid, mines: Iterable[int]) -> Self:
        layout = [Look.HIDDEN] * grid.size
        for tile in mines:
            layout[tile] = Look.MINE
        return cls(grid, "".join(layout))

    @cached_property
    def mines(self) -> frozenset[int]:
        return frozenset(tile for tile, look in enumerate(self.layout) if look == "*")

    def opened(self, tile: int) -> str:
        """How a tile looks once it is revealed."""
        layout = self.layout
        if layout[tile] == "*":
            return Look.EXPLODED
        return str([layout[near] for near in self.grid.around(tile)].count("*"))

    @property
    def bbbv(self) -> int:
        """3BV: the fewest left clicks that clear the board."""
        return len(self._needed_clicks)

    def cleared_bbbv(self, position: Position) -> int:
        """How much of the 3BV a position has cleared."""
        tiles = position.tiles
        return sum(all(tiles[tile].isdigit() for tile in click) for click in self._needed_clicks)

    @cached_property
    def _needed_clicks(self) -> list[list[int]]:
        """The tiles of each opening, then each number that touches no opening."""
        around = self.grid.around
        not_zero = {near for mine in self.mines for near in around(mine)} | self.mines
        reached: set[int] = set()
        clicks = []
        for start in range(self.grid.size):
            if start in not_zero or start in reached:
                continue
            opening, zeros = {start}, [start]
            while zeros:
                for near in around(zeros.pop()):
                    if near not in opening:
                        opening.add(near)
                        if near not in not_zero:
                            zeros.append(near)
            reached |= opening
            clicks.append(list(opening))
        return clicks + [[tile] for tile in not_zero - self.mines - reached]
