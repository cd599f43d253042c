"""Where a game's time went: its longest pauses, and what was waiting. This runs in a worker."""

import time
from collections.abc import Iterator
from heapq import nlargest
from itertools import islice
from typing import NamedTuple

from games import engine
from games.analysis import advice
from games.engine import Position
from games.replays.recording import Recording, Step, is_begun

MOST_PAUSES = 5
# Anything shorter is the hand's time, not the head's.
SHORTEST_MS = 500


class Pause(NamedTuple):
    # Of the move that ended it.
    number: int
    ms: int
    # The simplest safe move, or else the least risky. None if there was no time to look.
    waiting: advice.Suggestion | None


def longest(recording: Recording, seconds: float) -> list[Pause]:
    """Longest first. It looks at what was waiting for about `seconds`, and at one at the least."""
    found = nlargest(MOST_PAUSES, _waits(recording), key=lambda wait: wait[0])
    until, pauses = time.monotonic() + seconds, list[Pause]()
    for ms, step in found:
        has_time = not pauses or time.monotonic() < until
        pauses.append(Pause(step.number, ms, _waiting(step) if has_time else None))
    return pauses


def waiting_before(recording: Recording, move: int) -> tuple[Position, advice.Suggestion] | None:
    """None before the first reveal, when there was nothing to read."""
    step = next(islice(recording.steps(), move - 1, None))
    return (step.before, _waiting(step)) if is_begun(step.before) else None


def _waits(recording: Recording) -> Iterator[tuple[int, Step]]:
    """The freeze after a mine is no pause of the player's."""
    free_at = 0
    for step in recording.steps():
        if step.ms - free_at >= SHORTEST_MS and is_begun(step.before):
            yield step.ms - free_at, step
        free_at = step.ms + (
            engine.freeze_ms(step.before, step.after) if recording.lives > 1 else 0
        )


def _waiting(step: Step) -> advice.Suggestion:
    return advice.hint(step.before, step.tile)
