"""Deletes what nobody can use any more, a little at a time so that games go on."""

import time
from datetime import datetime, timedelta
from typing import Any

from django.contrib.sessions.models import Session
from django.core.management import BaseCommand, CommandError, CommandParser
from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from accounts import deletion, guests
from contests.challenges.taking import left_unfinished
from contests.pruning import end_overdue, expired_lobbies, left_parties
from games import lifecycle
from games.models import MILLISECOND, Game, State

MOST_DAYS = 36_500
_ROWS_AT_ONCE = 100


class Command(BaseCommand):
    help = "Deletes expired sessions, unused guests and long-abandoned games."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument(
            "--days", type=int, default=30, help="how long ago a game was left, at least (30)"
        )

    def handle(self, days: int, **options: Any) -> None:
        if not 1 <= days <= MOST_DAYS:
            raise CommandError(f"--days must be from 1 to {MOST_DAYS}.")
        now = timezone.now()
        self.stdout.write(f"Expired sessions deleted: {_prune_sessions(now)}")
        self.stdout.write(f"Unused guests deleted: {_prune_guests(now)}")
        long_ago = now - timedelta(days=days)
        abandoned = _prune_games(long_ago) + _delete_in_batches(left_unfinished(long_ago))
        self.stdout.write(f"Abandoned games deleted: {abandoned}")
        self.stdout.write(f"Practice and lesson boards deleted: {_prune_private_games(long_ago)}")
        self.stdout.write(f"Unstarted races deleted: {_prune_lobbies(now, long_ago)}")
        self.stdout.write(f"Parties deleted: {_prune_parties(long_ago)}")


def _prune_sessions(now: datetime) -> int:
    return _delete_in_batches(Session.objects.filter(expire_date__lt=now))


def _prune_guests(now: datetime) -> int:
    count = 0
    while guest := guests.not_seen_since(now - guests.KEPT_FOR).order_by("pk").first():
        deletion.erase(guest)
        count += 1
        _pause_for_moves()
    return count


def _prune_games(left_before: datetime) -> int:
    """Delete solo games that were restarted or last touched before then. None has a result."""
    old = Game.objects.solo().filter(created_at__lt=left_before)
    unopened = 0
    for pk in list(old.in_progress().values_list("pk", flat=True)):
        with transaction.atomic():
            game = old.select_for_update().in_progress().filter(pk=pk).first()
            if game and _last_touched(game) < left_before:
                unopened += game.status == State.READY
                lifecycle.abandon(game, _last_touched(game))
        _pause_for_moves()
    return unopened + _delete_in_batches(
        old.filter(status=State.ABANDONED, finished_at__lt=left_before)
    )


def _prune_private_games(left_before: datetime) -> int:
    """Delete retries, practised dailies and lessons' boards that were last touched before then."""
    old = Game.objects.private().filter(created_at__lt=left_before)
    resumed = [
        game.pk
        for game in old.in_progress().defer("mines", "tiles", "start_tiles").iterator()
        if _last_touched(game) >= left_before
    ]
    return _delete_in_batches(old.exclude(pk__in=resumed).exclude(finished_at__gte=left_before))


def _prune_lobbies(now: datetime, closed_before: datetime) -> int:
    """End the contests whose time is up, and delete the races that never started."""
    end_overdue(now)
    return _delete_in_batches(expired_lobbies(closed_before))


def _prune_parties(left_before: datetime) -> int:
    """Their games stay with their players."""
    return _delete_in_batches(left_parties(left_before, left_before))


def _last_touched(game: Game) -> datetime:
    if game.started_at is None:
        return game.created_at
    return game.paused_at or game.started_at + (game.time_ms + game.paused_ms) * MILLISECOND


def _delete_in_batches(rows: QuerySet[Any]) -> int:
    count, rest = 0, rows
    while batch := list(rest.order_by("pk").values_list("pk", flat=True)[:_ROWS_AT_ONCE]):
        count += rows.filter(pk__in=batch).delete()[1].get(rows.model._meta.label, 0)
        rest = rows.filter(pk__gt=batch[-1])
        _pause_for_moves()
    return count


def _pause_for_moves() -> None:
    # SQLite has no queue for its lock: a move that waits for it only looks again now and then.
    time.sleep(0.02)
