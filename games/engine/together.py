"""What a move means on a board that others may have changed since its player looked."""

from typing import NamedTuple

from .position import Look, Position
from .rules import Action


class View(NamedTuple):
    """What a player saw when they moved."""

    # The flags on the tile and around it.
    flags: frozenset[int] = frozenset()
    # No tile was open, so they counted on the first reveal being safe.
    is_blind: bool = False


def as_meant(position: Position, action: Action, tile: int, view: View) -> list[tuple[Action, int]]:
    """The ordinary moves that do what the player meant, so that a replay needs no other rules.

    The first is on `tile`. If the move itself would do something else, it is a click that does
    nothing.
    """
    look = position.tiles[tile]
    itself = [(action, tile)]
    nothing = [(Action.CHORD if look == Look.HIDDEN else Action.REVEAL, tile)]
    if action == Action.FLAG:
        wanted = Look.HIDDEN if tile in view.flags else Look.FLAG
        return nothing if look == wanted else itself
    if action == Action.REVEAL:
        was_harmless = tile in view.flags or (view.is_blind and position.opened)
        return nothing if was_harmless else itself
    around = position.grid.around(tile)
    seen = view.flags.intersection(around)
    flags = {near for near in around if position.tiles[near] in (Look.FLAG, Look.HIT)}
    if flags == seen:
        return itself
    # Whoever has lifted a flag that the chord rests on doubts it.
    if not seen or look != str(len(seen)) or not seen <= flags:
        return nothing
    hidden = [near for near in around if position.tiles[near] == Look.HIDDEN]
    return nothing + [(Action.REVEAL, near) for near in hidden]
