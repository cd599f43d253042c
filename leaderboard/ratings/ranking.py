"""The ranking of ratings, as a `rankings.listing.Listing`."""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import datetime
from typing import NamedTuple

from django.db.models import Q, QuerySet
from django.urls import reverse

from accounts import audience
from accounts.models import Player
from leaderboard.rankings.among import Among
from leaderboard.ratings.models import Rating, RatingQuerySet

_SHOWN = ("player_id", "player__username", "played_at", "points")


class RatedEntry(NamedTuple):
    rank: int
    player_id: int
    name: str
    achieved_at: datetime
    points: int

    @property
    def value(self) -> str:
        return str(self.points)


@dataclass(frozen=True)
class RatingRanking:
    among: Among | None = None

    @property
    def players(self) -> QuerySet[Player]:
        return self.among.players if self.among else Player.everyone.filter(audience.public())

    @property
    def path(self) -> str:
        return f"{self.among.path}ratings/" if self.among else reverse("leaderboard:ratings")

    @property
    def fields(self) -> dict[str, str]:
        return {}

    @property
    def url(self) -> str:
        return f"{self.path}?"

    def url_of_row(self, player_id: int) -> str:
        return f"{self.path}?player={player_id}#chosen"

    def entries(
        self, now: datetime, skip: int, count: int, near: RatedEntry | None = None
    ) -> list[RatedEntry]:
        rows = self._in_order(now).values_list(*_SHOWN)[skip : skip + count]
        return [RatedEntry(rank, *row) for rank, row in enumerate(rows, skip + 1)]

    def entries_of(
        self, player_ids: Iterable[int], now: datetime, last_rank: int | None = None
    ) -> list[RatedEntry]:
        """Each counts those ahead. Only active players are ranked, so that needs no bound."""
        ranked, found = self._in_order(now), []
        for pk, *row in ranked.filter(player__in=list(player_ids)).values_list("pk", *_SHOWN):
            *_, at, points = row
            stood_longer = Q(played_at__lt=at) | Q(played_at=at, pk__lt=pk)
            ahead = ranked.filter(Q(points__gt=points) | stood_longer, points__gte=points)
            found.append(RatedEntry(ahead.count() + 1, *row))
        return found

    def size(self, now: datetime) -> int:
        return self._in_order(now).count()

    def _in_order(self, now: datetime) -> RatingQuerySet:
        who = Q(player__in=self.among.players) if self.among else audience.public("player")
        return Rating.objects.ranked(now).filter(who).order_by("-points", "played_at", "pk")
