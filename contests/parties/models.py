from enum import StrEnum
from typing import ClassVar

from django.db import models
from django.utils.translation import gettext as _

from accounts.models import MAY_PLAY, Player
from contests.rooms.models import Room, RoomKind


class PartyPhase(StrEnum):
    LOBBY = "lobby"
    RUNNING = "running"
    # Between two rounds.
    STANDINGS = "standings"
    FINISHED = "finished"


class PartyManager(models.Manager["Party"]):
    def get_queryset(self) -> models.QuerySet["Party"]:
        return super().get_queryset().filter(kind=RoomKind.PARTY)


class Party(Room):
    """A room with a host, nicknames and several rounds."""

    objects: ClassVar[PartyManager] = PartyManager()

    class Meta:
        proxy = True
        verbose_name_plural = "parties"

    @property
    def name(self) -> str:
        return self.title or _("%(level)s party") % {"level": self.get_level_display()}

    def is_hosted_by(self, player: Player | None) -> bool:
        return player is not None and player.pk == self.host_id

    @property
    def has_lost_host(self) -> bool:
        """To a ban or a deletion."""
        if (host := self.host) is None:
            return not self.host_link_hash
        return host.status not in MAY_PLAY
