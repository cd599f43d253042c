from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple


class Grid(NamedTuple):
    """A board's shape. A tile is its index in reading order, from 0."""

    width: int
    height: int

    @property
    def size(self) -> int:
        return self.width * self.height

    def tile(self, x: int, y: int) -> int:
        if not (0 <= x < self.width and 0 <= y < self.height):
            raise ValueError(f"({x}, {y}) is not on a {self.width} × {self.height} board")
        return y * self.width + x

    def place(self, tile: int) -> tuple[int, int]:
        """The tile's (x, y)."""
        return tile % self.width, tile // self.width

    # Floods, chords and numbers all ask for the same tiles. This holds the largest board's.
    @lru_cache(maxsize=16_384)  # noqa: B019
    def around(self, tile: int) -> Sequence[int]:
        width, height = self
        y, x = divmod(tile, width)
        if 0 < x < width - 1 and 0 < y < height - 1:
            up, down = tile - width, tile + width
            return (up - 1, up, up + 1, tile - 1, tile + 1, down - 1, down, down + 1)
        return tuple(
            row * width + column
            for row in range(max(y - 1, 0), min(y + 2, height))
            for column in range(max(x - 1, 0), min(x + 2, width))
            if row != y or column != x
        )
