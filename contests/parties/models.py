from enum import StrEnum
from typing import ClassVar

from django.db import models
from django.utils.translation import gettext as _

from accounts.models import MAY_PLAY, Player
from contests.rooms.models import Room, RoomKind
from leaderboard.groups.models import Membership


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

    @property
    def options(self) -> str:
        """Changes whenever its pages are out of date for another reason than a round."""
        return f"{self.level}-{self.lives}-{self.round_count}-{self.title}"

    @property
    def is_cut_short(self) -> bool:
        """No further round will start."""
        return self.has_lost_host

    def is_hosted_by(self, player: Player | None) -> bool:
        return player is not None and player.pk == self.host_id

    def can_be_downloaded_by(self, player: Player | None) -> bool:
        """A group's results do not leave with their host."""
        if self.is_hosted_by(player):
            return True
        owners = Membership.objects.filter(group=self.group_id, is_owner=True)
        return self.group_id is not None and owners.filter(player=player).exists()

    @property
    def has_lost_host(self) -> bool:
        """To a ban or a deletion, or because they have left its group."""
        if (host := self.host) is None:
            return not self.host_link_hash
        return host.status not in MAY_PLAY or not self.is_seen_by(host.pk)
