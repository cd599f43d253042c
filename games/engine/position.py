from enum import StrEnum
from typing import NamedTuple, Self

from .grid import Grid


class Look(StrEnum):
    """The looks of a tile besides the digits 0 to 8. Stored games use these characters."""

    HIDDEN = "."
    FLAG = "F"
    EXPLODED = "X"
    MINE = "*"
    WRONG_FLAG = "W"
    # A mine that cost a life and not the game: a flag that cannot be lifted.
    HIT = "H"


# Going through an enum costs more than the counting.
_LOOKS = "".join(Look)


class Status(StrEnum):
    PLAYING = "playing"
    WON = "won"
    LOST = "lost"


class Position(NamedTuple):
    """What the player knows: one character for each tile, and how many mines there are."""

    grid: Grid
    mine_count: int
    tiles: str

    @classmethod
    def untouched(cls, grid: Grid, mine_count: int) -> Self:
        return cls(grid, mine_count, Look.HIDDEN * grid.size)

    @property
    def status(self) -> Status:
        if Look.EXPLODED in self.tiles:
            return Status.LOST
        # A win flags every mine, so any hidden tile means that the game goes on.
        if Look.HIDDEN in self.tiles or self.mines_left:
            return Status.PLAYING
        return Status.WON

    @property
    def mines_left(self) -> int:
        """The mines less the flags."""
        return self.mine_count - self.tiles.count(Look.FLAG) - self.tiles.count(Look.HIT)

    @property
    def mines_hit(self) -> int:
        return self.tiles.count(Look.HIT) + self.tiles.count(Look.EXPLODED)

    @property
    def opened(self) -> int:
        """The safe tiles that are open."""
        return self.grid.size - sum(map(self.tiles.count, _LOOKS))

    @property
    def progress(self) -> float:
        """The share of the safe tiles that are open, which tells nothing about the hidden ones."""
        return self.opened / (self.grid.size - self.mine_count)
