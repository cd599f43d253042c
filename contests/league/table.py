"""A week's league table."""

from collections import Counter
from datetime import datetime
from typing import Any, NamedTuple

from django.db.models import F, Q, QuerySet, Sum

from accounts.models import MAY_SIGN_IN, Player
from contests.league import points
from contests.league.models import Line, Week
from leaderboard.models import Standing


class Total(NamedTuple):
    # None for a player who is banned or deleted. They are not shown, and their place stays empty.
    player_id: int | None
    name: str
    daily: int
    parties: int
    # Equal points share a place.
    place: int = 0

    @property
    def points(self) -> int:
        return self.daily + self.parties


def of(week: Week) -> list[Total]:
    """Those who have points, by place and then by name."""
    totals = _stored(week) if week.is_over else _so_far(week)
    in_order = sorted(totals, key=lambda each: (-each.points, each.name.casefold()))
    places: dict[int, int] = {}
    placed = [
        total._replace(place=places.setdefault(total.points, place))
        for place, total in enumerate(in_order, 1)
    ]
    return [total for total in placed if total.player_id and total.points]


def export_lines(player: Player, now: datetime) -> list[Any]:
    lines = _with_points(player.league_lines.order_by("pk"))
    named = {"group": F("week__group__code"), "monday": F("week__monday")}
    return list(lines.values("daily_points", "party_points", **named))


def _so_far(week: Week) -> list[Total]:
    daily, parties = Counter[int](), Counter[int]()
    for earned in points.earned_in(week):
        (daily if earned.is_daily else parties)[earned.player_id] += earned.points
    players = week.group.players.values_list("pk", "username")
    return [Total(pk, name, daily[pk], parties[pk]) for pk, name in players]


def _stored(week: Week) -> list[Total]:
    rows = _with_points(week.lines.all()).values_list(
        "player", "player__status", "player__username", "daily_points", "party_points"
    )
    return [
        Total(pk if status in MAY_SIGN_IN else None, name or "", daily, parties)
        for pk, status, name, daily, parties in rows
    ]


def _with_points(lines: QuerySet[Line]) -> QuerySet[Any]:
    counts = ~Q(earnings__game__score__standing=Standing.HIDDEN)

    def added_up(is_daily: bool) -> Sum:
        return Sum("earnings__points", filter=counts & Q(earnings__is_daily=is_daily), default=0)

    return lines.annotate(daily_points=added_up(True), party_points=added_up(False))
