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
