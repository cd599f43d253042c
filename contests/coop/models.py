from django.db import models

from accounts.models import Player
from contests.rooms.models import Member, Room
from games.models import Game


class TeamQuerySet(models.QuerySet["Team"]):
    def open(self) -> "TeamQuerySet":
        return self.exclude(due_at=None).select_related("room")


class Team(models.Model):
    """A room whose members play one board together. It changes under its room's lock."""

    room = models.OneToOneField(Room, models.CASCADE, primary_key=True, related_name="team")
    # The level picker's fields, for the next board.
    choice = models.JSONField()
    game = models.OneToOneField(Game, models.SET_NULL, null=True, related_name="+")
    # When the ticker is to see whether anybody still plays. None once it has closed.
    due_at = models.DateTimeField(null=True, db_index=True)

    objects = TeamQuerySet.as_manager()

    def __str__(self) -> str:
        return f"Team {self.pk}"

    def get_absolute_url(self) -> str:
        return self.room.get_absolute_url()

    @property
    def is_closed(self) -> bool:
        return self.due_at is None

    @property
    def host(self) -> Member | None:
        """Whoever has been there longest."""
        return self.room.members.taking_part().first()

    def is_hosted_by(self, player: Player | None) -> bool:
        host = self.host
        return player is not None and host is not None and host.player_id == player.pk
