from enum import StrEnum
from typing import Self

from django.conf import settings
from django.db import models
from django.db.models import Q
from django.urls import reverse

from accounts.models import MAY_PLAY, Player
from contests import codes
from contests.models.races import Race
from games.models import LevelName


class PartyPhase(StrEnum):
    LOBBY = "lobby"
    RUNNING = "running"
    # Between two rounds.
    STANDINGS = "standings"
    FINISHED = "finished"


class Party(models.Model):
    """Its row is locked for every change to it, its members or its rounds."""

    code = models.CharField(max_length=codes.LENGTH, unique=True, default=codes.new_code)
    host = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="hosted_parties"
    )
    # A hash of the one-time link's secret, for as long as the party waits for its host.
    host_link_hash = models.CharField(max_length=64, blank=True)
    # Of the rounds still to be played.
    level = models.CharField(max_length=8, choices=LevelName)
    lives = models.PositiveSmallIntegerField()
    round_count = models.PositiveSmallIntegerField()
    is_locked = models.BooleanField(default=False)
    created_at = models.DateTimeField()
    changed_at = models.DateTimeField()

    class Meta:
        verbose_name_plural = "parties"

    def __str__(self) -> str:
        return self.code

    def get_absolute_url(self) -> str:
        return reverse("party:party", args=[self.code])

    def is_hosted_by(self, player: Player | None) -> bool:
        return player is not None and player.pk == self.host_id

    @property
    def has_lost_host(self) -> bool:
        """To a ban or a deletion."""
        if (host := self.host) is None:
            return not self.host_link_hash
        return host.status not in MAY_PLAY


class MemberQuerySet(models.QuerySet["Member"]):
    def not_banned(self) -> Self:
        """In the order in which they joined, and without deleted players."""
        return self.filter(player__status__in=MAY_PLAY).order_by("pk")

    def taking_part(self) -> Self:
        return self.not_banned().filter(is_removed=False)


class Member(models.Model):
    party = models.ForeignKey(Party, models.CASCADE, related_name="members", db_index=False)
    player = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="memberships")
    nickname = models.TextField()
    # The same for nicknames that look alike.
    nickname_key = models.TextField()
    # What the host renamed, so that they can undo it.
    former_nickname = models.TextField(blank=True)
    # Tells a guest's browser that asks to join again, because it never got the first answer.
    browser_hash = models.CharField(max_length=64, blank=True)
    is_removed = models.BooleanField(default=False)

    objects = MemberQuerySet.as_manager()

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["party", "player"], name="one_place_a_party"),
            models.UniqueConstraint(
                fields=["party", "nickname_key"],
                condition=Q(is_removed=False),
                name="one_member_a_nickname",
            ),
        ]

    def __str__(self) -> str:
        return self.nickname


class Round(models.Model):
    """Made when it starts. Everything else about it is in its race."""

    party = models.ForeignKey(Party, models.CASCADE, related_name="rounds", db_index=False)
    number = models.PositiveSmallIntegerField()
    race = models.OneToOneField(Race, models.CASCADE, related_name="round")

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["party", "number"], name="one_round_a_number")
        ]

    def __str__(self) -> str:
        return f"Round {self.number}"
