"""What a group's present members have earned in a week, from the contests themselves."""

from collections.abc import Iterator
from itertools import groupby
from typing import NamedTuple

from django.db.models import QuerySet

from contests import limits
from contests.daily import ranking
from contests.daily.models import day_of
from contests.league.models import Week
from contests.rooms import scoring
from contests.rooms.models import Round, Run


class Earned(NamedTuple):
    player_id: int
    game_id: int
    is_daily: bool
    points: int


def earned_in(week: Week) -> list[Earned]:
    return [*_on_daily_boards(week), *_in_rounds(week)]


def rounds_of(week: Week) -> QuerySet[Round]:
    """A round belongs to the week in which it began."""
    return Round.objects.filter(
        room__group=week.group_id, starts_at__gte=week.starts_at, starts_at__lt=week.ends_at
    )


def _on_daily_boards(week: Week) -> Iterator[Earned]:
    """A win belongs to the week in which it was won.

    The board's day is UTC's, so one board can reach into two weeks. In the first of them a win
    is placed among those that the board had by then.
    """
    days = day_of(week.starts_at - limits.ATTEMPT_TIME), day_of(week.ends_at)
    wins = ranking.ranked(*days, week.group).filter(achieved_at__lt=week.ends_at)
    rows = wins.values_list(ranking.DAY_OF_WIN, "player", "game", "time_ms", "achieved_at")
    for _day, of_a_day in groupby(rows, lambda row: row[0]):
        for place, (_, player_id, game_id, time_ms, at) in enumerate(of_a_day, 1):
            if at >= week.starts_at:
                effort = scoring.Effort(time_ms, progress=1, is_ranked=True)
                yield Earned(player_id, game_id, True, scoring.points(effort, place))


def _in_rounds(week: Week) -> Iterator[Earned]:
    runs = Run.objects.taking_part().filter(
        round__in=rounds_of(week).filter(is_over=True),
        member__player__group_memberships__group=week.group_id,
        points__gt=0,
    )
    for player_id, game_id, points in runs.values_list("member__player", "game", "points"):
        yield Earned(player_id, game_id, False, points)
