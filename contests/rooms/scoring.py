"""The places and points of a round's runs."""

from bisect import bisect_left
from collections.abc import Sequence
from typing import NamedTuple

from contests import limits

# For clearing the board, by place. From there on it is one less for each place, down to 1.
_PODIUM_BONUS = {1: 50, 2: 44, 3: 40}


class Effort(NamedTuple):
    # Only a finisher's.
    time_ms: int | None
    progress: float
    is_ranked: bool
    # One that did not is given the place that it would have had, and takes nobody else's.
    took_part: bool = True


def places(efforts: Sequence[Effort]) -> list[int | None]:
    """Finishers by time, then the rest by progress. Equals share a place."""
    rivals = sorted(_order(each) for each in efforts if each.is_ranked and each.took_part)
    return [bisect_left(rivals, _order(each)) + 1 if each.is_ranked else None for each in efforts]


def points(effort: Effort, place: int | None) -> int:
    if place is None:
        return 0
    if effort.time_ms is None:
        return percent(effort.progress)
    return 100 + _PODIUM_BONUS.get(place, max(limits.MOST_MEMBERS + 1 - place, 1))


def percent(progress: float) -> int:
    # A float can fall just short of a whole percent.
    return int(round(100 * progress, 6))


def _order(effort: Effort) -> tuple[bool, float]:
    return (True, -effort.progress) if effort.time_ms is None else (False, effort.time_ms)
