from django.conf import settings
from django.db import models
from django.utils.translation import gettext_lazy as _

from leaderboard.models import Score


class Feat(models.TextChoices):
    # Translators: the fastest time of all players on a level.
    RECORD = "record", _("New record")
    BEST = "best", _("Personal best")
    DAILY = "daily", _("Daily winner")
    RACE = "race", _("Race winner")


class Highlight(models.Model):
    """A score that the feed may show. Whether it does is decided at each read, from the score."""

    score = models.OneToOneField(Score, models.CASCADE, related_name="highlight")
    # Whether a best is a record is decided at each read too.
    kind = models.CharField(max_length=6, choices=Feat)
    # When it became news.
    at = models.DateTimeField(db_index=True)
    # The player's best until then.
    beaten = models.ForeignKey(Score, models.SET_NULL, null=True, blank=True, related_name="+")
    # Shared by the first finishers of a contest, so that the next is its winner if one is hidden.
    contest = models.CharField(max_length=32, default="", db_default="", blank=True)

    def __str__(self) -> str:
        return f"{self.kind}: score {self.score_id}"


class Finisher(models.Model):
    """One of the first in a contest that is won by points, which needs no score.

    Of those who may be shown at a read, the one with the most points is its winner.
    """

    player = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")
    # The contest's page, and its name.
    address = models.CharField(max_length=64, db_index=True)
    title = models.TextField()
    points = models.PositiveIntegerField()
    at = models.DateTimeField(db_index=True)

    def __str__(self) -> str:
        return f"Player {self.player_id}: {self.points} points"
