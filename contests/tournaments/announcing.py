"""Making a tournament, and the next of its series. Views check who asks."""

from datetime import UTC, datetime
from itertools import count
from typing import NamedTuple

from django.db import transaction
from django.utils.translation import gettext as _

from accounts.models import Player
from contests import limits
from contests.rooms import changes
from contests.rooms.models import RoomKind
from contests.tournaments.models import Series, Tournament
from games import engine, storage
from games.refusals import Refusal
from leaderboard.groups.models import Group


class Plan(NamedTuple):
    title: str
    # In the time zone whose clocks a series follows.
    starts_at: datetime
    level: str = "easy"
    round_count: int = limits.USUAL_ROUNDS
    is_weekly: bool = False
    group: Group | None = None


@transaction.atomic
def create(creator: Player, plan: Plan, now: datetime) -> Tournament:
    """The same plan twice, as after a double tap, gives the same tournament."""
    storage.lock_player(creator.pk)
    starts_at = plan.starts_at.astimezone(UTC)
    coming = Tournament.objects.coming().filter(group=plan.group)
    same = coming.filter(
        title=plan.title,
        starts_at=starts_at,
        level=plan.level,
        round_count=plan.round_count,
        series__isnull=not plan.is_weekly,
    )
    if made := same.first():
        return made
    if coming.count() >= (most := limits.MOST_COMING_TOURNAMENTS):
        text = _("At most %(most)d tournaments can be announced at a time. Call one off first.")
        raise Refusal("too-many", text % {"most": most})
    text = _("The limit is %(most)d new tournaments in %(minutes)d minutes. Please wait a little.")
    changes.check_rate(creator, Tournament.objects.all(), now, text)
    series = None
    if plan.is_weekly:
        local = plan.starts_at
        series = Series.objects.create(
            first_day=local.date(), time=local.time(), time_zone=str(local.tzinfo)
        )
    return _make(plan, now, creator=creator, series=series)


def continue_series(last: Tournament, now: datetime) -> None:
    """Call it once, when `last` starts or is called off before its start.

    The weeks that have passed while the site was down get no tournament.
    """
    if (series := last.series) is None or series.is_stopped:
        return
    week = next(week for week in count(last.week + 1) if series.start_in(week) > now)
    plan = Plan(last.title, series.start_in(week), last.level, last.round_count, group=last.group)
    _make(plan, now, series=series, week=week)


def _make(plan: Plan, now: datetime, **fields: object) -> Tournament:
    starts_at = plan.starts_at.astimezone(UTC)
    return Tournament.objects.create(
        kind=RoomKind.TOURNAMENT if plan.group else RoomKind.OPEN_TOURNAMENT,
        group=plan.group,
        title=plan.title,
        level=plan.level,
        round_count=plan.round_count,
        lives=engine.PARTY_LIVES,
        created_at=now,
        changed_at=now,
        starts_at=starts_at,
        next_round_at=starts_at,
        due_at=starts_at,
        **fields,
    )
