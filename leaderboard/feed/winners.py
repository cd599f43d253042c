"""The feed's lines for the winners of tournaments."""

from collections.abc import Iterable
from datetime import datetime
from itertools import islice
from operator import attrgetter
from typing import NamedTuple

from accounts.models import Player, Status
from leaderboard.feed import highlights
from leaderboard.feed.models import Finisher

# Plain SQL, for the reason that `highlights` gives.
_LATEST = f"""
    SELECT finisher.*, player.username AS name FROM {Finisher._meta.db_table} finisher
    JOIN {Player._meta.db_table} player ON player.id = finisher.player_id
    WHERE player.status = '{Status.MEMBER}'
    ORDER BY finisher.at DESC, finisher.points DESC, finisher.id
    LIMIT {highlights.LINES * highlights.FINISHERS_KEPT}
"""


class Line(NamedTuple):
    at: datetime
    player_id: int
    name: str
    address: str
    title: str
    points: int


def announce(address: str, title: str, totals: Iterable[tuple[int, int]], at: datetime) -> None:
    """`totals` are players' ids and points, the best first. A second call replaces the first."""
    Finisher.objects.filter(address=address).delete()
    Finisher.objects.bulk_create(
        Finisher(player_id=player_id, address=address, title=title, points=points, at=at)
        for player_id, points in islice(totals, highlights.FINISHERS_KEPT)
    )
    highlights.push()


def latest() -> list[Line]:
    """Newest first. Players with equal points have won together."""
    lines = map(Line._make, map(attrgetter(*Line._fields), Finisher.objects.raw(_LATEST)))
    most: dict[str, int] = {}
    return [line for line in lines if most.setdefault(line.address, line.points) == line.points]
