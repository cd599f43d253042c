"""Which closed tiles the open numbers prove safe. It never sees a minefield, or trusts a flag."""

from typing import NamedTuple

from .masks import NUMBERS, mask_of, masks_for, tiles_in
from .position import Look, Position

# A move needs about ten, and a Hard position from nothing some hundreds. The next move goes on.
MOST_READINGS = 1000


class Proof(NamedTuple):
    """Each field is a mask. What is proved stays true for the rest of the game."""

    # The open tiles.
    numbers: int = 0
    # Open or not.
    safe: int = 0
    mines: int = 0
    # Numbers that may prove more, because something around them was decided since they were read.
    unread: int = 0


def prove(position: Position, earlier: Proof, readings: int = MOST_READINGS) -> Proof:
    """Go on from the proof of an earlier position of the game, and stop after so many readings.

    It reasons from one number, from two that share tiles, and from all the mines being found.
    """
    tiles, masks = position.tiles, masks_for(position.grid)
    spread = masks.spread
    numbers = mask_of(tiles, NUMBERS)
    safe, mines = earlier.safe | numbers, earlier.mines
    if Look.HIT in tiles:
        mines |= mask_of(tiles, Look.HIT)
    if numbers == earlier.numbers and mines == earlier.mines and not earlier.unread:
        return earlier
    unknown = masks.every ^ (safe | mines)
    decided = (safe ^ earlier.safe) | (mines ^ earlier.mines)
    unread = earlier.unread | spread(decided) | (numbers ^ earlier.numbers)
    unread &= numbers & spread(unknown)

    def read(tile: int) -> tuple[int, int]:
        """The undecided tiles around a number, and how many mines are among them."""
        nonlocal readings
        readings -= 1
        around = masks.block(tile)
        return around & unknown, int(tiles[tile]) - (around & mines).bit_count()

    def conclude(tile: int) -> tuple[int, int]:
        """Safe tiles and mines that follow from this number."""
        own, count = read(tile)
        if count == 0:
            return own, 0
        if count == own.bit_count():
            return 0, own
        # A number that is still unread will have its turn to be paired with this one.
        for other in tiles_in((spread(own) & numbers & ~unread) ^ (1 << tile)):
            others, other_count = read(other)
            if own != others:
                only_own, only_others = own & ~others, others & ~own
                # If one needs all its own tiles to have that many more mines, the other has none.
                if count - other_count == only_own.bit_count():
                    return only_others, only_own
                if other_count - count == only_others.bit_count():
                    return only_own, only_others
        return 0, 0

    while unread and readings > 0:
        tile = unread.bit_length() - 1
        unread ^= 1 << tile
        new_safe, new_mines = conclude(tile)
        if decided := new_safe | new_mines:
            safe, mines, unknown = safe | new_safe, mines | new_mines, unknown ^ decided
            unread = (unread | spread(decided) | 1 << tile) & numbers & spread(unknown)
    if mines.bit_count() == position.mine_count:
        safe |= unknown
    return Proof(numbers, safe, mines, unread)
