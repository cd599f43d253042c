"""What the prune command asks of contests. They work without it."""

from datetime import datetime

from django.db.models import QuerySet

from contests.daily import attempts
from contests.models import Party, Race
from contests.races import running


def end_overdue(now: datetime) -> None:
    """End the contests whose time is up and that nobody has looked at since."""
    attempts.end_past_days(now)
    running.end_overdue(Race.objects.all(), now)


def expired_lobbies(before: datetime) -> QuerySet[Race]:
    return Race.objects.filter(starts_at=None, closes_at__lt=before)


def left_parties(before: datetime) -> QuerySet[Party]:
    return Party.objects.filter(changed_at__lt=before)


def rounds_without_a_party() -> QuerySet[Race]:
    return Race.objects.exclude(party_code="").filter(round=None)
