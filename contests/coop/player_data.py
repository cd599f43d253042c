"""Co-op's part in a player's export, and what `prune` deletes. The games are the games app's."""

from datetime import datetime
from typing import Any

from django.db.models import F, Q, QuerySet

from accounts.models import Player
from contests.rooms.models import Room, RoomKind


def export_places(player: Player, now: datetime) -> list[Any]:
    places = player.memberships.filter(room__kind=RoomKind.COOP).order_by("pk")
    removal = Q(removed_at__isnull=False)
    return list(places.values("nickname", code=F("room__code"), is_removed=removal))


def closed_rooms(before: datetime) -> QuerySet[Room]:
    """They hold no result: their games stay with the players."""
    return Room.objects.filter(kind=RoomKind.COOP, team__due_at=None, changed_at__lt=before)
