"""What the odds and the numbers say of a position and of a mistake. These run in a worker."""

from collections import defaultdict, deque
from enum import StrEnum
from itertools import islice
from typing import NamedTuple

from games.analysis import proofs
from games.analysis.proofs import Proof
from games.engine import Action, Look, Position, Status
from games.replays.recording import Recording, is_begun
from games.solver import library

# Equal odds can differ in a float's last digits.
_ROUNDING = 1e-12


class Suggestion(NamedTuple):
    tile: int
    odds: float
    is_flagged: bool
    # None if the tile is not provably safe, or the proof is out of reach.
    proof: Proof | None = None


class Cause(StrEnum):
    PROVEN_MINE = "proven-mine"
    NEEDLESS_GUESS = "needless-guess"
    FORCED_GUESS = "forced-guess"
    WRONG_FLAG = "wrong-flag"


class Mistake(NamedTuple):
    cause: Cause
    # What the board showed before the move.
    position: Position
    tile: int
    odds: float
    # The wrong flag, or the best tile on offer unless the one revealed was as good.
    better: Suggestion | None
    # Of a proven mine.
    proof: Proof | None = None


def hint(position: Position, near: int) -> Suggestion:
    return _safest(position, library.mine_odds(position), near)


def explain_loss(recording: Recording) -> Mistake:
    last = deque(recording.steps(), maxlen=1).pop()
    if last.action != Action.CHORD:
        return _judged(last.before, library.mine_odds(last.before), last.tile)
    position, mines = last.before, recording.minefield.mines
    flags = (near for near in position.grid.around(last.tile) if position.tiles[near] == Look.FLAG)
    wrong = [flag for flag in flags if flag not in mines]
    proof = proofs.simplest(position, wrong)
    flag = Suggestion(proof.tile if proof else wrong[0], 0, is_flagged=True, proof=proof)
    return Mistake(Cause.WRONG_FLAG, position, last.tile, 1, flag)


def explain_guess(recording: Recording, move: int, never_mined: frozenset[int]) -> Mistake | None:
    """What was wrong with a move, by the riskiest tile that it opened. None if it was no guess."""
    step = next(islice(recording.steps(), move - 1, None))
    opened = step.aimed_at() - never_mined
    if not (opened and is_begun(step.before)):
        return None
    odds = library.mine_odds(step.before)
    tile = max(sorted(opened), key=odds.__getitem__)
    return _judged(step.before, odds, tile) if odds[tile] else None


def _judged(position: Position, odds: dict[int, float], tile: int) -> Mistake:
    safest = _safest(position, odds, tile)
    if odds[tile] == 1:
        proof = proofs.simplest(position, [tile], is_mine=True)
        return Mistake(Cause.PROVEN_MINE, position, tile, 1, safest, proof)
    cause = Cause.FORCED_GUESS if safest.odds else Cause.NEEDLESS_GUESS
    return Mistake(cause, position, tile, odds[tile], None if safest.tile == tile else safest)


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
    """Of the tiles with the lowest odds, the one with the simplest proof.

    Among equals, it is the closest to `near` that can be clicked as it is.
    """
    least, (x, y) = min(odds.values()), position.grid.place(near)

    def effort(tile: int) -> tuple[bool, int]:
        column, row = position.grid.place(tile)
        return position.tiles[tile] == Look.FLAG, (column - x) ** 2 + (row - y) ** 2

    tiles = sorted((tile for tile in odds if odds[tile] <= least * (1 + _ROUNDING)), key=effort)
    proof = None if least else proofs.simplest(position, tiles)
    tile = proof.tile if proof else tiles[0]
    return Suggestion(tile, odds[tile], position.tiles[tile] == Look.FLAG, proof)
