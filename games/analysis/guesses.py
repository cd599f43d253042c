"""Which moves of a game opened a tile that was not provably safe. This runs in a worker."""

import time
from itertools import islice
from typing import NamedTuple

from games.replays.recording import Recording, Step, is_begun
from games.solver import library


class Guess(NamedTuple):
    number: int
    # Of the riskiest tile that the move opened.
    odds: float
    was_forced: bool


class Findings(NamedTuple):
    guesses: list[Guess]
    # The last move judged, if time ran out before the game's end.
    stopped_after: int | None


def find_guesses(
    recording: Recording, after: int, seconds: float, never_mined: frozenset[int] = frozenset()
) -> Findings:
    """Judge the moves that follow number `after`: for about `seconds`, and one at the least."""
    guesses: list[Guess] = []
    # A proof holds for the rest of the game.
    proven_safe = set(never_mined)
    until = None
    for step in islice(recording.steps(), after, None):
        if until is None:
            until = time.monotonic() + seconds
        elif time.monotonic() >= until:
            return Findings(guesses, step.number - 1)
        if guess := _judge(step, proven_safe):
            guesses.append(guess)
    return Findings(guesses, None)


def _judge(step: Step, proven_safe: set[int]) -> Guess | None:
    """Most moves follow from the numbers around them, which spares a look at the whole board."""
    opened = step.aimed_at()
    # The first reveal is safe by the rules.
    if opened <= proven_safe or not is_begun(step.before):
        return None
    proven_safe |= library.safe_nearby(step.before, step.tile)
    if opened <= proven_safe:
        return None
    odds = library.mine_odds(step.before)
    proven_safe.update(tile for tile, chance in odds.items() if not chance)
    risk = max(odds[tile] for tile in opened)
    return Guess(step.number, risk, was_forced=risk < 1 and all(odds.values())) if risk else None
