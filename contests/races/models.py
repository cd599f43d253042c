from datetime import datetime, timedelta
from enum import StrEnum
from typing import ClassVar

from django.db import models
from django.utils.translation import gettext as _

from contests import codes, limits
from contests.rooms.models import Room, RoomKind


class Phase(StrEnum):
    LOBBY = "lobby"
    EXPIRED = "expired"
    RUNNING = "running"
    OVER = "over"


class RaceManager(models.Manager["Race"]):
    def get_queryset(self) -> models.QuerySet["Race"]:
        return super().get_queryset().filter(kind__in=(RoomKind.RACE, RoomKind.OPEN_RACE))

    def public_lobbies(self, now: datetime) -> models.QuerySet["Race"]:
        return self.filter(kind=RoomKind.OPEN_RACE, lobby_expires_at__gt=now)

    def find(self, typed_code: str) -> "Race | None":
        return self.filter(code=code).first() if (code := codes.read_code(typed_code)) else None


class Race(Room):
    """A room with one round."""

    objects: ClassVar[RaceManager] = RaceManager()

    class Meta:
        proxy = True

    @property
    def name(self) -> str:
        return _("%(name)s race") % {"name": self.get_level_display()}

    @property
    def time_limit(self) -> timedelta:
        return limits.RACE_TIME[self.level]

    def phase(self, now: datetime) -> Phase:
        if self.lobby_expires_at:
            return Phase.LOBBY if now < self.lobby_expires_at else Phase.EXPIRED
        return Phase.RUNNING if self.running_round else Phase.OVER
