"""What the odds say of a position and of a loss. These run in a worker."""

from collections import defaultdict, deque
from enum import StrEnum
from itertools import islice
from typing import NamedTuple

from games.analysis.recording import Recording, is_begun
from games.engine import Action, Look, Position, Status
from games.solver import library

# Equal odds can differ in a float's last digits.
_ROUNDING = 1e-12


class Suggestion(NamedTuple):
    tile: int
    odds: float
    is_flagged: bool


class Cause(StrEnum):
    PROVEN_MINE = "proven-mine"
    NEEDLESS_GUESS = "needless-guess"
    FORCED_GUESS = "forced-guess"
    WRONG_FLAG = "wrong-flag"


class Loss(NamedTuple):
    cause: Cause
    odds: float
    # The wrong flag, or the best tile on offer unless the one revealed was as good.
    better: Suggestion | None


def hint(position: Position, near: int) -> Suggestion:
    return _safest(position, library.mine_odds(position), near)


def explain_loss(recording: Recording) -> Loss:
    """Judge the last move by what the board showed before it."""
    last = deque(recording.steps(), maxlen=1).pop()
    position, tile = last.before, last.tile
    if last.action == Action.CHORD:
        flags = (near for near in position.grid.around(tile) if position.tiles[near] == Look.FLAG)
        wrong_flag = next(flag for flag in flags if flag not in recording.minefield.mines)
        return Loss(Cause.WRONG_FLAG, 1, Suggestion(wrong_flag, 0, is_flagged=True))
    odds = library.mine_odds(position)
    safest = _safest(position, odds, tile)
    if odds[tile] == 1:
        cause = Cause.PROVEN_MINE
    else:
        cause = Cause.FORCED_GUESS if safest.odds else Cause.NEEDLESS_GUESS
    return Loss(cause, odds[tile], None if safest.tile == tile else safest)


def odds_after(recording: Recording, move: int) -> dict[float, list[int]]:
    """The hidden tiles by their odds after a move, or before it if it lost.

    There are none before the first reveal, which is always safe, nor after a win.
    """
    position = recording.start
    for step in islice(recording.steps(), move):
        if step.after.status == Status.WON:
            return {}
        position = step.before if step.after.status == Status.LOST else step.after
    alike = defaultdict(list)
    for tile, odds in library.mine_odds(position).items() if is_begun(position) else ():
        alike[odds].append(tile)
    return alike


def _safest(position: Position, odds: dict[int, float], near: int) -> Suggestion:
    """Of the tiles with the lowest odds, the closest to `near` that can be clicked as it is."""
    least, (x, y) = min(odds.values()), position.grid.place(near)

    def effort(tile: int) -> tuple[bool, int]:
        column, row = position.grid.place(tile)
        return position.tiles[tile] == Look.FLAG, (column - x) ** 2 + (row - y) ** 2

    tile = min((tile for tile in odds if odds[tile] <= least * (1 + _ROUNDING)), key=effort)
    return Suggestion(tile, odds[tile], position.tiles[tile] == Look.FLAG)
