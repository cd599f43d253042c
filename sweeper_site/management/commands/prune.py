"""Deletes what nobody can use any more, a little at a time so that games go on."""

import time
from collections.abc import Iterator
from datetime import datetime, timedelta
from typing import Any, NamedTuple

from django.contrib.sessions.models import Session
from django.core.management import BaseCommand, CommandError, CommandParser
from django.db import transaction
from django.db.models import Exists, OuterRef, QuerySet
from django.utils import timezone

from accounts import deletion, guests
from accounts.models import Player
from contests.challenges.taking import left_unfinished
from contests.coop.player_data import closed_rooms
from contests.pruning import (
    called_off_tournaments,
    empty_series,
    end_overdue,
    expired_lobbies,
    left_parties,
    party_players,
)
from games import lifecycle
from games.kinds import Kind
from games.lessons.models import Progress
from games.models import MILLISECOND, Game, Participant, State
from leaderboard.groups.player_data import left_groups
from leaderboard.moderation.models import Notice
from sweeper_site.operations import copies

KEPT_FOR = timedelta(days=30)
# As long as a guest's cookie, so that what it leads back to is still there.
RESULTS_KEPT_FOR = guests.KEPT_FOR
MOST_DAYS = 36_500
_ROWS_AT_ONCE = 100


class Ages(NamedTuple):
    """What was left before one of these moments is deleted."""

    without_result: datetime
    with_result: datetime


class Command(BaseCommand):
    help = "Deletes expired sessions, and the guests, games, parties and copies left long ago."

    def add_arguments(self, parser: CommandParser) -> None:
        usual = f"{RESULTS_KEPT_FOR.days} for what holds a result, else {KEPT_FOR.days}"
        parser.add_argument("--days", type=int, help=f"how long everything is kept ({usual})")

    def handle(self, days: int | None, **options: Any) -> None:
        now = timezone.now()
        if days is None:
            ages = Ages(now - KEPT_FOR, now - RESULTS_KEPT_FOR)
        elif 1 <= days <= MOST_DAYS:
            ages = Ages(now - timedelta(days), now - timedelta(days))
        else:
            raise CommandError(f"--days must be from 1 to {MOST_DAYS}.")
        for what, count in _prune(now, ages):
            self.stdout.write(f"{what} deleted: {count}")


def _prune(now: datetime, ages: Ages) -> Iterator[tuple[str, int]]:
    end_overdue(now)
    yield "Expired sessions", _delete_in_batches(Session.objects.filter(expire_date__lt=now))
    yield "Groups without members", _delete_in_batches(left_groups(ages.with_result))
    yield "Notices", _delete_in_batches(Notice.objects.filter(created_at__lt=ages.with_result))
    called_off = called_off_tournaments(ages.without_result, ages.with_result)
    yield "Called-off tournaments", _delete_in_batches(called_off)
    _delete_in_batches(empty_series())
    yield "Unstarted races", _delete_in_batches(expired_lobbies(ages.without_result))
    yield "Closed co-op rooms", _delete_in_batches(closed_rooms(ages.without_result))
    # Before the guests, since a party that is kept keeps its players.
    yield "Parties", _delete_in_batches(left_parties(ages.without_result, ages.with_result))
    yield from _prune_guests(ages)
    challenges = _delete_in_batches(left_unfinished(ages.without_result))
    yield "Abandoned games", challenges + _prune_games(ages.without_result)
    yield "Practice and lesson boards", _prune_private_games(ages)
    yield "Old copies of the database", _prune_copies(ages)


def _prune_guests(ages: Ages) -> Iterator[tuple[str, int]]:
    unused, last, count, games = _unused_guests(ages).order_by("pk"), 0, 0, 0
    # One at a time, so that a guest who comes back meanwhile stays.
    while guest := unused.filter(pk__gt=last).first():
        last, count, games = guest.pk, count + 1, games + guest.games.count()
        deletion.erase(guest)
        _pause_for_moves()
    yield "Unused guests", count
    yield "Those guests' games", games


def _unused_guests(ages: Ages) -> QuerySet[Player]:
    has_won = Exists(Game.objects.filter(player=OuterRef("pk"), status=State.WON))
    has_learnt = Exists(Progress.objects.filter(player=OuterRef("pk"), boards__gt=0))
    has_helped = Exists(Participant.objects.filter(player=OuterRef("pk"), game__status=State.WON))
    left = guests.not_seen_since(ages.without_result)
    without_result = left.filter(~has_won, ~has_learnt, ~has_helped)
    unused = without_result | guests.not_seen_since(ages.with_result)
    return unused.exclude(pk__in=party_players())


def _prune_games(left_before: datetime) -> int:
    """Delete games that were restarted, and solo games last touched, before then."""
    old = Game.objects.solo().filter(created_at__lt=left_before)
    unopened = 0
    for pk in list(old.in_progress().values_list("pk", flat=True)):
        with transaction.atomic():
            game = old.select_for_update().in_progress().filter(pk=pk).first()
            if game and _last_touched(game) < left_before:
                unopened += game.status == State.READY
                lifecycle.abandon(game, _last_touched(game))
        _pause_for_moves()
    given_up = Game.objects.filter(kind__in=(Kind.SOLO, Kind.COOP), status=State.ABANDONED)
    return unopened + _delete_in_batches(given_up.filter(finished_at__lt=left_before))


def _prune_private_games(ages: Ages) -> int:
    """Delete retries, practised dailies and lessons' boards."""
    left_before = ages.without_result
    old = Game.objects.private().filter(created_at__lt=left_before)
    resumed = [
        game.pk
        for game in old.in_progress().defer("mines", "tiles", "start_tiles").iterator()
        if _last_touched(game) >= left_before
    ]
    left = old.exclude(pk__in=resumed).exclude(finished_at__gte=left_before)
    return _delete_in_batches(left.exclude(status=State.WON, finished_at__gte=ages.with_result))


def _prune_copies(ages: Ages) -> int:
    # A migration keeps every result. What a restore replaced may have had the only copy of some.
    made_before = {
        copies.BEFORE_MIGRATION: ages.without_result,
        copies.BEFORE_RESTORE: ages.with_result,
        copies.DAMAGED: ages.with_result,
    }
    try:
        return sum(copies.delete_older(label, moment) for label, moment in made_before.items())
    except OSError as error:
        raise CommandError(f"Cannot delete {error.filename}: {error.strerror}.") from error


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
