"""The points of a group's parties, which a higher app knows."""

from collections.abc import Callable
from datetime import datetime
from operator import attrgetter
from typing import NamedTuple

from leaderboard.groups.models import Group


class PartyPoints(NamedTuple):
    title: str
    at: datetime
    # By player's id. Whoever was absent has no entry.
    points: dict[int, int]


Source = Callable[[Group], list[PartyPoints]]

_sources: list[Source] = []


def register(source: Source) -> None:
    _sources.append(source)


def of(group: Group) -> list[PartyPoints]:
    """Oldest first."""
    return sorted((party for source in _sources for party in source(group)), key=attrgetter("at"))
