"""What lies under the tiles that are proved safe: all that a player can have without any risk."""

from itertools import islice
from typing import NamedTuple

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
    while targets and room > 0:
        target = targets.bit_length() - 1
        # Most are numbers, which start no flood.
        if (look := minefield.opened(target)) != "0":
            reveal, dealt_with = {target: look}, 1 << target
        else:
            reveal = dict(islice(flood(unflagged, minefield, [target]), MOST_TILES + 1))
            is_given = len(reveal) <= MOST_TILES
            dealt_with = sum(1 << tile for tile, look in reveal.items() if is_given or look == "0")
        if len(reveal) <= MOST_TILES:
            reveals.append(reveal)
        room, done, targets = room - len(reveal), done | dealt_with, targets & ~dealt_with
    return Ahead(proof, done), reveals
