from typing import Self

from django.conf import settings
from django.db import models
from django.utils.translation import gettext_lazy as _

from games.models import Game, LevelName, Mode
from games.render.times import seconds

RECENT_STARTS = 100


class Standing(models.TextChoices):
    COUNTED = "counted", _("Counted")
    HELD = "held", _("Held for review")
    HIDDEN = "hidden", _("Hidden")


class HoldReason(models.TextChoices):
    TIME = "time", _("Far faster than the world record")
    RATE = "rate", _("A rate that no hand sustains")
    RHYTHM = "rhythm", _("Timing as even as a metronome")
    DISTANCE = "distance", _("Long moves take no longer than short ones")


class ScoreQuerySet(models.QuerySet["Score"]):
    def in_rankings(self) -> Self:
        return self.filter(ranked=True, standing=Standing.COUNTED)


class Score(models.Model):
    """A ranked win, or a contest's. Written only by `leaderboard.scores`."""

    game = models.OneToOneField(Game, models.CASCADE, related_name="score")
    player = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.CASCADE, related_name="scores", db_index=False
    )
    level = models.CharField(_("level"), max_length=8, choices=LevelName)
    mode = models.CharField(_("mode"), max_length=8, choices=Mode)
    # False for a contest's win, whose board others have seen.
    ranked = models.BooleanField(_("enters its level's rankings"), default=True)
    time_ms = models.PositiveBigIntegerField(_("time in milliseconds"))
    # So that an index holds a player's wins in its order. It is 0 for a win in no time.
    rate = models.FloatField("3BV/s", default=0, db_default=0, editable=False)
    flagless = models.BooleanField(_("no flag was planted"))
    achieved_at = models.DateTimeField(_("achieved at"))
    standing = models.CharField(
        _("standing"), max_length=7, choices=Standing, default=Standing.COUNTED
    )
    hold_reason = models.CharField(_("held because"), max_length=8, choices=HoldReason, blank=True)
    is_doubted = models.BooleanField(
        _("counts, but waits for a moderator"), default=False, db_default=False
    )
    # When it was held or doubted. A guest's win is judged only when it comes to an account.
    suspected_at = models.DateTimeField(null=True, editable=False)

    objects = ScoreQuerySet.as_manager()

    class Meta:
        verbose_name = _("score")
        verbose_name_plural = _("scores")
        indexes = [
            models.Index(fields=["player", "level", "mode", "achieved_at"], name="score_of_player"),
            models.Index(fields=["player", "level", "mode", "time_ms"], name="score_by_time"),
            models.Index(fields=["player", "level", "mode", "rate"], name="score_by_rate"),
            models.Index(fields=["standing", "id"], name="score_by_standing"),
            models.Index(fields=["id"], condition=models.Q(is_doubted=True), name="doubted_scores"),
            models.Index(
                fields=["player", "level", "mode"],
                condition=models.Q(standing=Standing.HIDDEN),
                name="hidden_scores",
            ),
        ]

    def __str__(self) -> str:
        return f"{self.get_level_display()}, {seconds(self.time_ms)} s"


class UnjudgedWin(models.Model):
    """A win that is stored, and waits for `leaderboard.results.judging`. Mostly there is none."""

    game = models.OneToOneField(Game, models.CASCADE, primary_key=True, related_name="unjudged_win")
    # When the ticker takes it over.
    due_at = models.DateTimeField()
    # It counts already, and only the closer look at a top time is left.
    has_score = models.BooleanField(default=False)

    def __str__(self) -> str:
        return f"game {self.pk}"


class Scope(models.IntegerChoices):
    """Where a best is ranked. A number, since SQLite would not look a boolean up in an index."""

    SITE = 0
    # A pupil's.
    GROUPS_ONLY = 1


class BestQuerySet(models.QuerySet["Best"]):
    def with_public_id(self) -> Self:
        """With the figures of the game, too."""
        return self.annotate(
            public_id=models.F("score__game__public_id"),
            time_ms=models.F("score__time_ms"),
            bbbv=models.F("score__game__bbbv"),
            clicks=models.F("score__game__move_count"),
        )


class Best(models.Model):
    """A player's best counted score on one ranking. Written only by `rankings.bests`.

    Each day and each week has its own, so a period rolls over without a write, and stays.
    On Overall, `score` is the latest of the three that are added up.
    """

    # A leaderboard.rankings.ranking.Ranking's key.
    ranking = models.CharField(max_length=48)
    period_start = models.DateField()
    scope = models.PositiveSmallIntegerField(
        choices=Scope, default=Scope.SITE, db_default=Scope.SITE
    )
    player = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.CASCADE, related_name="bests", db_index=False
    )
    score = models.ForeignKey(Score, models.CASCADE, related_name="bests")
    # Worked out from the score by `rankings.measures`, so that one index holds a ranking in order.
    sort_key = models.PositiveBigIntegerField()
    achieved_at = models.DateTimeField()

    # The player's and the game's, where a query asks for them.
    name: str
    public_id: str
    time_ms: int
    bbbv: int
    clicks: int

    objects = BestQuerySet.as_manager()

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["player", "ranking", "period_start"], name="one_best_a_period"
            )
        ]
        indexes = [
            # The scope comes first, so that a query for a few players cannot walk a whole ranking.
            models.Index(
                fields=["scope", "ranking", "period_start", "sort_key", "achieved_at", "player"],
                name="best_in_rank_order",
            )
        ]

    def __str__(self) -> str:
        return f"{self.ranking}: {self.sort_key}"


class Tally(models.Model):
    """How a player's solo games on one level and mode ended. It outlives pruned games."""

    player = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.CASCADE, related_name="tallies", db_index=False
    )
    level = models.CharField(max_length=8, choices=LevelName)
    mode = models.CharField(max_length=8, choices=Mode)
    wins = models.PositiveIntegerField(default=0)
    losses = models.PositiveIntegerField(default=0)
    restarts = models.PositiveIntegerField(default=0)
    streak = models.PositiveIntegerField(default=0)
    longest_streak = models.PositiveIntegerField(default=0)
    # How the last starts ended, newest first: "w" won, "l" lost, "r" restarted.
    recent = models.CharField(max_length=RECENT_STARTS, blank=True, default="", db_default="")

    class Meta:
        verbose_name_plural = "tallies"
        constraints = [
            models.UniqueConstraint(fields=["player", "level", "mode"], name="one_tally_a_level")
        ]

    def __str__(self) -> str:
        return f"{self.level}, {self.mode}: {self.wins} of {self.games}"

    @property
    def games(self) -> int:
        return self.wins + self.losses

    @property
    def win_share(self) -> float | None:
        return self.wins / self.games if self.games else None

    @property
    def recent_wins(self) -> int:
        return self.recent.count("w")
