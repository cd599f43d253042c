from datetime import date, datetime, timedelta
from typing import Self
from zoneinfo import ZoneInfo

from django.db import models
from django.utils.translation import gettext_lazy as _

from contests import limits
from contests.parties.models import Party
from contests.rooms import models as rooms


class Series(models.Model):
    """A tournament for each week. Each is made when the one before it starts or is called off."""

    first_day = models.DateField()
    # On the clocks of its time zone, in summer as in winter.
    time = models.TimeField()
    time_zone = models.CharField(max_length=64)
    is_stopped = models.BooleanField(default=False)

    class Meta:
        verbose_name_plural = "series"

    def __str__(self) -> str:
        return f"Weekly from {self.first_day}"

    def start_in(self, week: int) -> datetime:
        """As calendars do, it takes the first of a time that comes twice, and puts a time that the
        clocks skip as much later as they have jumped.
        """
        day: date = self.first_day + timedelta(weeks=week)
        return datetime.combine(day, self.time, ZoneInfo(self.time_zone))


class CalledOff(models.TextChoices):
    TOO_FEW = "too-few", _("This tournament is called off: fewer than two players came.")
    MISSED = "missed", _("This tournament is called off: the site was down when it was due.")
    BY_HAND = "by-hand", _("This tournament has been called off by an organiser.")


class TournamentQuerySet(models.QuerySet["Tournament"]):
    def seen_by(self, player_id: int | None) -> Self:
        return self.filter(rooms.seen_by(player_id))

    def coming(self) -> Self:
        """Those that are being played too. The earliest comes first."""
        return self.filter(ended_at=None).order_by("starts_at", "pk")

    def past(self) -> Self:
        return self.exclude(ended_at=None).order_by("-ended_at", "-pk")


class Tournament(Party):
    """A party that has a start time in place of a host."""

    starts_at = models.DateTimeField()
    # When it got its final standings, or was called off.
    ended_at = models.DateTimeField(null=True, blank=True, db_index=True)
    called_off = models.CharField(max_length=8, choices=CalledOff, blank=True)
    series = models.ForeignKey(
        Series, models.PROTECT, null=True, blank=True, related_name="tournaments", db_index=False
    )
    # Counted from 0, with the weeks that were missed.
    week = models.PositiveIntegerField(default=0)

    objects = TournamentQuerySet.as_manager()  # type: ignore[misc]

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["series", "week"], name="one_tournament_a_week")
        ]

    @property
    def options(self) -> str:
        return "-".join(
            f"{at.timestamp():.0f}" if at else "" for at in (self.next_round_at, self.ended_at)
        )

    @property
    def is_cut_short(self) -> bool:
        return bool(self.called_off)

    @property
    def repeats(self) -> bool:
        return self.series is not None and not self.series.is_stopped

    @property
    def season(self) -> int:
        return self.week // limits.SEASON_WEEKS + 1


class Total(models.Model):
    """A member's points in a finished tournament, so that a profile need not add up its runs."""

    member = models.OneToOneField(rooms.Member, models.CASCADE, related_name="total")
    points = models.PositiveIntegerField()

    def __str__(self) -> str:
        return f"{self.points} points"
