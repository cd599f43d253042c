"""What the templates of a group's page are given."""

from collections.abc import Sequence
from datetime import datetime
from typing import Any, TypeVar

from accounts.models import Player
from contests.daily import ranking
from contests.daily.models import day_of
from contests.league import parties, table
from leaderboard.groups.models import Group

_SHOWN = 5

_Row = TypeVar("_Row", table.Total, ranking.Winner)


def league(group: Group, viewer: Player) -> dict[str, Any]:
    week, *earlier = group.weeks.order_by("-monday")[:2]
    last = next((each for each in earlier if each.ends_at == week.starts_at), None)
    return {
        "week": week,
        "table": top_and_own(table.of(week), viewer),
        "last_week": last,
        "last_winners": [total for total in table.of(last) if total.place == 1] if last else [],
    }


def daily(group: Group, now: datetime) -> dict[str, Any]:
    day = day_of(now)
    return {"day": day, "winners": ranking.winners_among(group, day)}


def parties_under_way(group: Group, viewer: Player, now: datetime) -> dict[str, Any]:
    states = parties.under_way(group, now)
    places = viewer.memberships.filter(room__in=[state.party for state in states])
    return {"group": group, "states": states, "joined": set(places.values_list("room", flat=True))}


def top_and_own(rows: Sequence[_Row], viewer: Player) -> list[_Row]:
    return [row for at, row in enumerate(rows) if at < _SHOWN or row.player_id == viewer.pk]
