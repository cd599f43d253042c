"""What lies under the tiles that are proved safe: all that a player can have without any risk."""

from itertools import islice
from typing import NamedTuple

from .masks import tiles_in
from .minefield import Minefield
from .position import Look, Position
from .proof import Proof, prove
from .rules import flood

# More than a ranked level has. A larger opening is never given, and further tiles wait for a move.
MOST_TILES = 500

# The tiles that one click opens, with their looks.
Reveal = dict[int, str]


class Ahead(NamedTuple):
    """How far `look_ahead` has come in a game."""

    proof: Proof = Proof()
    # A mask of the tiles that it has dealt with.
    done: int = 0


def look_ahead(
    position: Position, minefield: Minefield, earlier: Ahead
) -> tuple[Ahead, list[Reveal]]:
    """What a click would open on each tile that is proved safe, and was not given earlier.

    Flags play no part. The minefield is read only by making those clicks.
    """
    proof = prove(position, earlier.proof)
    done, room = earlier.done | proof.numbers, MOST_TILES
    if not (targets := proof.safe & ~done):
        return Ahead(proof, done), []
    unflagged, reveals = position.tiles.replace(Look.FLAG, Look.HIDDEN), []
    for target in tiles_in(targets):
        if room <= 0:
            break
        if done >> target & 1:
            continue
        # Most are numbers, which start no flood.
        if unflagged[target] == Look.HIDDEN and (look := minefield.opened(target)) != "0":
            reveal = {target: look}
        else:
            reveal = dict(islice(flood(unflagged, minefield, [target]), MOST_TILES + 1))
        room -= len(reveal)
        if len(reveal) <= MOST_TILES:
            reveals.append(reveal)
        for tile, look in reveal.items():
            if len(reveal) <= MOST_TILES or look == "0":
                done |= 1 << tile
    return Ahead(proof, done), reveals
