"""Opening and closing a group's weeks, which run from Monday to Sunday in its time zone."""

from datetime import UTC, date, datetime, time, timedelta

from django.db import transaction

from contests import limits
from contests.league import points
from contests.league.models import Earning, Line, Week
from leaderboard.groups.models import Group

_WEEK = timedelta(weeks=1)


@transaction.atomic
def follow_zone(group: Group) -> None:
    """Give a new group its first week, or move the open week's end to the group's present zone."""
    week = group.weeks.select_for_update().exclude(due_at=None).first()
    if week and week.starts_at > group.created_at:
        _end_on_sunday(week, group)
    elif week or not group.weeks.exists():
        # No week has ended before it, so its start may move too.
        week, day = week or Week(group=group), group.created_at.astimezone(group.zone).date()
        week.monday = day - timedelta(days=day.weekday())
        week.starts_at = _start_of(week.monday, group)
        _end_on_sunday(week, group)


@transaction.atomic
def review(week_id: int, now: datetime) -> None:
    """Close the week if it is over, and any later ones that passed while the site was down."""
    week = Week.objects.select_for_update().exclude(due_at=None).filter(pk=week_id).first()
    if week is None:
        return
    while now >= week.ends_at + limits.WEEK_CLOSES_AFTER and not _has_running_round(week):
        week = _close(week)
    week.due_at = max(week.ends_at + limits.WEEK_CLOSES_AFTER, now + limits.REVIEW_EVERY)
    week.save(update_fields=["due_at"])


def _has_running_round(week: Week) -> bool:
    return points.rounds_of(week).filter(is_over=False).exists()


def _close(week: Week) -> Week:
    """Gives the next."""
    following = Week(group=week.group, monday=week.monday + _WEEK, starts_at=week.ends_at)
    if earned := points.earned_in(week):
        lines = {each.player_id: Line(week=week, player_id=each.player_id) for each in earned}
        Line.objects.bulk_create(lines.values())
        Earning.objects.bulk_create(
            Earning(line=lines[player_id], game_id=game_id, is_daily=is_daily, points=count)
            for player_id, game_id, is_daily, count in earned
        )
        week.due_at = None
        week.save(update_fields=["due_at"])
    else:
        week.delete()
    _end_on_sunday(following, following.group)
    return following


def _end_on_sunday(week: Week, group: Group) -> None:
    week.ends_at = _start_of(week.monday + _WEEK, group)
    week.due_at = week.ends_at + limits.WEEK_CLOSES_AFTER
    week.save()


def _start_of(day: date, group: Group) -> datetime:
    return datetime.combine(day, time.min, group.zone).astimezone(UTC)
