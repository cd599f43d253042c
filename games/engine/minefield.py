from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import cached_property
from operator import itemgetter
from typing import Self

from .grid import Grid
from .masks import NUMBERS, mask_of, masks_for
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
        return NUMBERS[itemgetter(tile, *self.grid.around(tile))(layout).count("*")]

    @property
    def bbbv(self) -> int:
        """3BV: the fewest left clicks that clear the board."""
        openings, lone_numbers = self._needed_clicks
        return len(openings) + lone_numbers.bit_count()

    def cleared_bbbv(self, position: Position) -> int:
        """How much of the 3BV a position has cleared."""
        openings, lone_numbers = self._needed_clicks
        opened = mask_of(position.tiles, NUMBERS)
        cleared = sum(opening & opened == opening for opening in openings)
        return cleared + (lone_numbers & opened).bit_count()

    @cached_property
    def _needed_clicks(self) -> tuple[list[int], int]:
        """As masks: the tiles of each opening, and the numbers that touch no opening."""
        masks, mines = masks_for(self.grid), mask_of(self.layout, "*")
        zeros = masks.every ^ masks.spread(mines)
        lone_numbers, openings = masks.every ^ (mines | masks.spread(zeros)), []
        while zeros:
            joined = 1 << zeros.bit_length() - 1
            while (opening := masks.spread(joined)) & zeros != joined:
                joined = opening & zeros
            zeros ^= joined
            openings.append(opening)
        return openings, lone_numbers
