from datetime import UTC, date, datetime, time, timedelta

from django.conf import settings
from django.db import models

from games.models import Game

DAY = timedelta(days=1)


def day_of(moment: datetime) -> date:
    return moment.astimezone(UTC).date()


def end_of(day: date) -> datetime:
    return datetime.combine(day + DAY, time.min, UTC)


class DailyBoard(models.Model):
    """Dealt when the day's first player starts. Its mines are secret, so it has no admin page."""

    day = models.DateField(unique=True)
    mines = models.TextField(editable=False)
    first_tile = models.PositiveSmallIntegerField()
    # The day and its last attempt have ended, and the games are public.
    is_over = models.BooleanField(default=False)
    # When the ticker is to end an attempt, or the day.
    due_at = models.DateTimeField(null=True, blank=True, db_index=True)

    def __str__(self) -> str:
        return self.day.isoformat()


class Attempt(models.Model):
    board = models.ForeignKey(DailyBoard, models.CASCADE, related_name="attempts", db_index=False)
    player = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="attempts")
    game = models.OneToOneField(Game, models.CASCADE, related_name="attempt")

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["board", "player"], name="one_attempt_a_day")
        ]

    def __str__(self) -> str:
        return f"Game {self.game_id}"
