from datetime import datetime
from typing import Self

from django.conf import settings
from django.db import models

from leaderboard.ratings import limits
from leaderboard.ratings.strength import Strength


class RatingQuerySet(models.QuerySet["Rating"]):
    def ranked(self, now: datetime) -> Self:
        """The established ratings of those who still play."""
        return self.filter(
            results__gte=limits.ESTABLISHED_AFTER, played_at__gt=now - limits.ACTIVE_FOR
        )


class Rating(models.Model):
    """It outlives its player, without a name, because the others' ratings rest on its changes."""

    player = models.OneToOneField(
        settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="rating"
    )
    # While it is set, none of its results counts.
    is_banned_for_cheating = models.BooleanField(default=False)

    # Those of the last change that counts, so that one index holds the ranking in order.
    points = models.IntegerField(default=limits.FIRST_POINTS)
    results = models.PositiveIntegerField(default=0)
    played_at = models.DateTimeField(null=True)

    objects = RatingQuerySet.as_manager()

    class Meta:
        indexes = [models.Index(fields=["-points", "played_at", "id"], name="rating_in_rank_order")]

    def __str__(self) -> str:
        return str(self.points)

    @property
    def is_provisional(self) -> bool:
        return self.results < limits.ESTABLISHED_AFTER


class Contest(models.Model):
    """A rated race or tournament. They count in the order of their ids, and are never deleted."""

    # Its room's. The room itself may be gone.
    code = models.CharField(max_length=32, unique=True)
    ended_at = models.DateTimeField()

    def __str__(self) -> str:
        return f"Contest {self.pk}"


class ChangeQuerySet(models.QuerySet["Change"]):
    def counted(self) -> Self:
        """Oldest first."""
        return self.filter(gain__isnull=False).order_by("contest_id")


class Change(models.Model):
    """One player's result in a contest, and what it did to their rating."""

    contest = models.ForeignKey(Contest, models.PROTECT, related_name="changes", db_index=False)
    rating = models.ForeignKey(Rating, models.PROTECT, related_name="changes", db_index=False)
    # Least is best, and equals have tied.
    order = models.IntegerField()
    has_left = models.BooleanField(default=False)
    # A win in it is held or hidden.
    is_void = models.BooleanField(default=False)

    # From here on, what `replaying` works out: the rating after it, also if it does not count.
    mu = models.FloatField(default=Strength().mu)
    sigma = models.FloatField(default=Strength().sigma)
    points = models.IntegerField(default=limits.FIRST_POINTS)
    results = models.PositiveIntegerField(default=0)
    # None if it does not count, or has yet to be worked out.
    gain = models.IntegerField(null=True)

    objects = ChangeQuerySet.as_manager()

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["rating", "contest"], name="one_change_a_contest")
        ]
        indexes = [models.Index(fields=["contest", "id"], name="changes_in_order")]

    def __str__(self) -> str:
        return f"{self.points} after contest {self.contest_id}"


class Ledger(models.Model):
    """How far the changes are worked out. Its one row is locked for every write to them."""

    # The id of a contest. The changes of all up to it are right.
    done_until = models.PositiveBigIntegerField(default=0)
    # Raised whenever what was read for a replay may have become wrong.
    revision = models.PositiveBigIntegerField(default=0)
    # Set while the ticker has changes to work out.
    due_at = models.DateTimeField(null=True, db_index=True)

    def __str__(self) -> str:
        return f"Done until contest {self.done_until}"
