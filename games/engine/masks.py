"""Sets of tiles as integers with a bit for each, so that one operation treats a whole board."""

from collections.abc import Iterator
from functools import cache, lru_cache

from .grid import Grid

NUMBERS = "012345678"


def mask_of(tiles: str, looks: str) -> int:
    """The tiles that have one of these looks."""
    return int(tiles.encode().translate(_as_bits(looks))[::-1], 2)


def tiles_in(mask: int) -> Iterator[int]:
    while mask:
        tile = mask.bit_length() - 1
        mask ^= 1 << tile
        yield tile


class Masks:
    """The sets that depend on a board's shape."""

    def __init__(self, grid: Grid) -> None:
        self.width = grid.width
        self.every = (1 << grid.size) - 1
        first_column = self.every // ((1 << grid.width) - 1)
        self._has_left = self.every ^ first_column
        self._has_right = self.every ^ (first_column << grid.width - 1)
        first_rows = 1 | 1 << grid.width | 1 << 2 * grid.width
        row = (1 << grid.width) - 1
        self._blocks = [(0b111 << x >> 1 & row) * first_rows for x in range(grid.width)]

    def block(self, tile: int) -> int:
        """One tile's `spread`, at a fraction of the cost, but it may overhang the last row."""
        y, x = divmod(tile, self.width)
        return self._blocks[x] << y * self.width >> self.width

    def spread(self, mask: int) -> int:
        """These tiles and all their neighbours."""
        mask |= (mask & self._has_left) >> 1 | (mask & self._has_right) << 1
        return (mask | mask >> self.width | mask << self.width) & self.every


masks_for = lru_cache(maxsize=64)(Masks)


@cache
def _as_bits(looks: str) -> bytes:
    return bytes(ord("1" if chr(code) in looks else "0") for code in range(256))
