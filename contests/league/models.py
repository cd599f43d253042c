"""A group's weeks. One that is over keeps its points, whatever becomes of where they came from."""

from datetime import date, timedelta

from django.conf import settings
from django.db import models
from django.db.models import Q

from games.models import Game
from leaderboard.groups.models import Group


class Week(models.Model):
    """A group has one that is open, and the past ones in which somebody earned points."""

    group = models.ForeignKey(Group, models.CASCADE, related_name="weeks", db_index=False)
    monday = models.DateField()
    # Each begins where the one before ended, so a new time zone neither skips nor repeats an hour.
    starts_at = models.DateTimeField()
    ends_at = models.DateTimeField()
    # When the ticker is to close it. None once it has.
    due_at = models.DateTimeField(null=True, blank=True, db_index=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["group", "monday"], name="one_week_a_monday"),
            models.UniqueConstraint(
                fields=["group"], condition=Q(due_at__isnull=False), name="one_open_week"
            ),
        ]

    def __str__(self) -> str:
        return self.monday.isoformat()

    @property
    def is_over(self) -> bool:
        return self.due_at is None

    @property
    def sunday(self) -> date:
        return self.monday + timedelta(days=6)


class Line(models.Model):
    """A player in a past week. It outlives them, so that the others' places stay as they were."""

    week = models.ForeignKey(Week, models.CASCADE, related_name="lines")
    player = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="league_lines"
    )

    def __str__(self) -> str:
        return f"Player {self.player_id} in week {self.week_id}"


class Earning(models.Model):
    """The points of one daily board or one round."""

    line = models.ForeignKey(Line, models.CASCADE, related_name="earnings")
    # They do not count while a moderator hides its win.
    game = models.ForeignKey(Game, models.SET_NULL, null=True, related_name="+")
    is_daily = models.BooleanField()
    points = models.PositiveSmallIntegerField()

    def __str__(self) -> str:
        return f"{self.points} for game {self.game_id}"
