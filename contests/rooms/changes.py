"""Making a room, and the lock under which it changes."""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime

from django.db import transaction
from django.db.models import QuerySet

from accounts.models import Player
from contests import limits
from contests.rooms import topics
from contests.rooms.models import Room
from games import storage
from games.refusals import Refusal


def check_rate(creator: Player, rooms: QuerySet[Room], now: datetime, text: str) -> None:
    """Refuse with `text` if too many of `rooms` are new. Call it where the next one is made."""
    # The lock makes two requests of one player take turns.
    storage.lock_player(creator.pk)
    recent = rooms.filter(creator=creator, created_at__gt=now - limits.NEW_ROOMS_WITHIN)
    if recent.count() >= limits.NEW_ROOMS:
        figures = {"most": limits.NEW_ROOMS, "minutes": limits.minutes(limits.NEW_ROOMS_WITHIN)}
        raise Refusal("room-rate", text % figures)


@contextmanager
def locked(room: Room) -> Iterator[None]:
    """Read the room again, and make other changes to it wait for this transaction."""
    rows = type(room)._base_manager
    with transaction.atomic():
        room.refresh_from_db(from_queryset=rows.select_for_update(no_key=True))
        yield


@contextmanager
def changing(room: Room, now: datetime) -> Iterator[None]:
    with locked(room):
        yield
        save(room, now)


def save(room: Room, changed_at: datetime) -> None:
    """Store a room that is locked or new, and tell its pages."""
    room.changed_at = changed_at
    room.save()
    topics.refresh(room)
