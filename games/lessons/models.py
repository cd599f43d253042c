from django.conf import settings
from django.db import models

from games.lessons.credit import Credit
from games.models import Game


class Progress(models.Model):
    """How many of a lesson's boards a player has cleared, and what it took."""

    player = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.CASCADE, related_name="lessons", db_index=False
    )
    lesson = models.CharField(max_length=32)
    boards = models.PositiveIntegerField(default=0)
    # Unknown for a lesson that was finished before this was noted.
    finished_at = models.DateTimeField(null=True)
    hints = models.PositiveIntegerField(default=0, db_default=0)
    mistakes = models.PositiveIntegerField(default=0, db_default=0)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["player", "lesson"], name="one_progress_a_lesson")
        ]

    def __str__(self) -> str:
        return f"{self.lesson}: {self.boards}"


class Loss(models.Model):
    """What a worker found in a lost game. It is stored so that no game is examined twice."""

    game = models.OneToOneField(Game, models.CASCADE, primary_key=True, related_name="loss")
    # The position before the last move. Empty if it had no safe move, and so makes no drill.
    tiles = models.TextField(blank=True)
    # The slug of the pattern that would have saved the game, if it has a name.
    pattern = models.CharField(max_length=32, blank=True)
    solved = models.BooleanField(default=False)

    def __str__(self) -> str:
        return self.pattern


class Exercise(models.Model):
    """A game that is a lesson's board, or a drill from a loss. A player has one of each topic."""

    game = models.OneToOneField(Game, models.CASCADE, primary_key=True, related_name="exercise")
    # A lesson's slug, or progress.OWN_GAMES for a drill.
    topic = models.CharField(max_length=32)
    loss = models.ForeignKey(Loss, models.SET_NULL, null=True, related_name="drills")
    # Whether it counts, or why not. It is decided once, and Try again does not undo that.
    credit = models.CharField(
        max_length=16,
        choices=[(each.value, each.value) for each in Credit],
        default=Credit.OPEN.value,
    )
    # The latest moves for which a hint and a mistake were counted, so that none counts twice.
    hinted_move = models.PositiveIntegerField(default=0, db_default=0)
    mistaken_move = models.PositiveIntegerField(default=0, db_default=0)

    def __str__(self) -> str:
        return f"{self.topic}: {self.credit}"
