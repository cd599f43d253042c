"""Telling from a game's row whether it has been played lately."""

from datetime import datetime

from django.db.models import DurationField, ExpressionWrapper, F, Q

from games.models import MILLISECOND, State


def moved_since(since: datetime) -> Q:
    """Games that go on, and have had a move since then."""
    until_last_move = ExpressionWrapper(
        (F("time_ms") + F("paused_ms")) * MILLISECOND, output_field=DurationField()
    )
    return Q(status=State.PLAYING, started_at__gte=since - until_last_move)


def played_since(since: datetime) -> Q:
    """Those, and the games that have ended since then."""
    return moved_since(since) | Q(finished_at__gte=since, started_at__isnull=False)
