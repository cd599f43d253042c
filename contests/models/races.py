from datetime import datetime, timedelta
from enum import StrEnum
from typing import Self

from django.conf import settings
from django.db import models
from django.urls import reverse
from django.utils.translation import gettext as _

from accounts.models import MAY_PLAY
from contests import codes, limits
from games.models import Game, LevelName


class Phase(StrEnum):
    LOBBY = "lobby"
    EXPIRED = "expired"
    RUNNING = "running"
    OVER = "over"


class RaceQuerySet(models.QuerySet["Race"]):
    def public_lobbies(self, now: datetime) -> Self:
        return self.filter(is_public=True, starts_at=None, closes_at__gt=now)


class Race(models.Model):
    """Its row is locked for every change to it or to its racers. The board is in their games."""

    code = models.CharField(max_length=codes.LENGTH, unique=True, default=codes.new_code)
    level = models.CharField(max_length=8, choices=LevelName)
    # Only for the limit on new races. The host is one of the racers.
    creator = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="created_races"
    )
    created_at = models.DateTimeField()
    # The end of the countdown.
    starts_at = models.DateTimeField(null=True, blank=True)
    # When the lobby expires; from the start, the time limit.
    closes_at = models.DateTimeField()
    # Every run has ended, and the games are public.
    is_over = models.BooleanField(default=False)
    rematch = models.OneToOneField("self", models.SET_NULL, null=True, blank=True, related_name="+")
    # Open to all: it is listed, has no host, and starts by itself.
    is_public = models.BooleanField(default=False, db_default=False)
    # When it is to do so. It is set while enough players are there.
    due_at = models.DateTimeField(null=True, blank=True)
    # The one race that Quick race fills when nobody is waiting in another.
    is_quick = models.BooleanField(default=False, db_default=False)
    # Set for a party's round, which has no lobby, page or topic of its own.
    party_code = models.CharField(max_length=16, blank=True, default="", db_default="")

    objects = RaceQuerySet.as_manager()

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["is_quick"], condition=models.Q(is_quick=True), name="one_quick_race"
            )
        ]
        indexes = [
            models.Index(
                fields=["closes_at"],
                condition=models.Q(is_public=True, starts_at=None),
                name="public_lobbies",
            )
        ]

    def __str__(self) -> str:
        return self.code

    def get_absolute_url(self) -> str:
        if self.party_code:
            return f"/party/{self.party_code}/"
        return reverse("contests:race", args=[self.code])

    @property
    def title(self) -> str:
        return _("%(name)s race") % {"name": self.get_level_display()}

    @property
    def time_limit(self) -> timedelta:
        return limits.RACE_TIME[self.level]

    def phase(self, now: datetime) -> Phase:
        if self.starts_at is None:
            return Phase.LOBBY if now < self.closes_at else Phase.EXPIRED
        return Phase.OVER if self.is_over else Phase.RUNNING


class RacerQuerySet(models.QuerySet["Racer"]):
    def unbanned(self) -> Self:
        """In the order in which they joined."""
        return self.filter(player__status__in=MAY_PLAY).order_by("pk")

    def taking_part(self) -> Self:
        return self.unbanned().filter(is_removed=False)


class Racer(models.Model):
    race = models.ForeignKey(Race, models.CASCADE, related_name="racers", db_index=False)
    player = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="racers")
    game = models.OneToOneField(Game, models.CASCADE, null=True, blank=True, related_name="racer")
    # When the player's page last reported from the lobby, other than as idle. In a party's
    # round, when it began or the host last removed them.
    seen_at = models.DateTimeField()
    # By the host. The row stays, so that the player cannot join again and the host can undo it.
    is_removed = models.BooleanField(default=False)
    # Removed while away, and so free to join again.
    may_return = models.BooleanField(default=False, db_default=False)
    gave_up = models.BooleanField(default=False, db_default=False)

    objects = RacerQuerySet.as_manager()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["race", "player"], name="one_place_a_race")]

    def __str__(self) -> str:
        return f"Race {self.race_id}"

    def is_away(self, now: datetime) -> bool:
        away_after = limits.PUBLIC_AWAY_AFTER if self.race.is_public else limits.AWAY_AFTER
        return now - self.seen_at >= away_after
