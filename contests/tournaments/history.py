"""A player's tournaments, for their profile and their export."""

from datetime import datetime
from typing import Any, NamedTuple

from django.db.models import F, Func, OuterRef, QuerySet, Subquery
from django.urls import reverse

from accounts.models import Player
from contests.rooms.models import TOURNAMENTS, Member, seen_by
from contests.tournaments.models import Tournament

LISTED = 5


class Result(NamedTuple):
    code: str
    title: str
    starts_at: datetime
    points: int
    place: int
    players: int

    @property
    def address(self) -> str:
        return reverse("tournaments:tournament", args=[self.code])

    @property
    def has_trophy(self) -> bool:
        return self.place == 1 and self.points > 0


class Past(NamedTuple):
    trophies: int
    # The latest few, and then every earlier one that they won.
    rows: list[Result]


def past_of(player: Player, viewer_id: int | None) -> Past:
    """A group's tournaments are shown only to its members."""
    own = _finishers().filter(seen_by(viewer_id, "room"), player=player)
    results = [Result._make(row) for row in _placed(own).order_by("-room__tournament__starts_at")]
    earlier_wins = [result for result in results[LISTED:] if result.has_trophy]
    return Past(sum(result.has_trophy for result in results), results[:LISTED] + earlier_wins)


def export(player: Player, now: datetime) -> dict[str, Any]:
    """The games of its rounds are listed with the races."""
    placed = _placed(_finishers().filter(player=player))
    places = {result.code: result.place for result in map(Result._make, placed)}
    joined = player.memberships.filter(room__kind__in=TOURNAMENTS).order_by("pk")
    entries = joined.values(
        code=F("room__code"),
        title=F("room__title"),
        starts_at=F("room__tournament__starts_at"),
        joined_at=F("seen_at"),
        points=F("total__points"),
    )
    made = Tournament.objects.filter(creator=player).order_by("pk")
    return {
        "joined": [{**entry, "place": places.get(entry["code"])} for entry in entries],
        "created": list(made.values("code", "title", "starts_at", "created_at")),
    }


def _finishers() -> QuerySet[Member]:
    return Member.objects.taking_part().filter(total__isnull=False)


def _placed(own: QuerySet[Member]) -> QuerySet[Member, Any]:
    """As on the tournament's page, a banned or deleted player takes nobody's place."""
    rivals = _finishers().filter(room=OuterRef("room")).order_by()
    ahead = rivals.filter(total__points__gt=OuterRef("total__points"))
    named = ("room__code", "room__title", "room__tournament__starts_at", "total__points")
    return own.values_list(*named, _count(ahead) + 1, _count(rivals))


def _count(members: QuerySet[Member]) -> Subquery:
    # Not Count, which would group the rows.
    return Subquery(members.values(count=Func("pk", function="COUNT")))
