from django.conf import settings
from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from accounts.models import MAY_SIGN_IN, Player, Status
from leaderboard.models import Score, Standing

LONGEST_REASON = 500
# The scores that fair play has sent to the queue. Their `hold_reason` says why.
_HELD, _DOUBTED = models.Q(standing=Standing.HELD), models.Q(is_doubted=True)
SUSPECTED = _HELD | _DOUBTED


class QueueManager(models.Manager["QueuedScore"]):
    def get_queryset(self) -> models.QuerySet["QueuedScore"]:
        # A union reads three small indexes. An OR across the join would read every score.
        held, doubted = (Score.objects.filter(each).values("pk") for each in (_HELD, _DOUBTED))
        reported = Report.objects.filter(is_open=True).values("score_id")
        waiting = super().get_queryset().filter(pk__in=held.union(doubted, reported))
        return waiting.filter(player__status__in=MAY_SIGN_IN).exclude(standing=Standing.HIDDEN)


class QueuedScore(Score):
    """A suspected or reported score that would count if approved."""

    objects = QueueManager()  # type: ignore[misc]

    class Meta:
        proxy = True
        verbose_name = _("score in the queue")
        verbose_name_plural = _("scores in the queue")
        default_permissions = ["view"]


class Complaint(models.Model):
    """It changes nothing by itself, and outlives the account of whoever made it."""

    reporter: "models.ForeignKey[Player | None, Player | None]"
    reason = models.CharField(_("reason"), max_length=LONGEST_REASON)
    created_at = models.DateTimeField(_("reported at"), default=timezone.now)
    is_open = models.BooleanField(_("waits for a moderator"), default=True)

    class Meta:
        abstract = True

    def __str__(self) -> str:
        return self.reason

    @property
    def reporter_name(self) -> str:
        """Empty once the reporter has deleted their account."""
        reporter = self.reporter
        return reporter.username if reporter and reporter.status != Status.DELETED else ""


class Report(Complaint):
    """A player's doubt about a score."""

    score = models.ForeignKey(Score, models.CASCADE, related_name="reports", db_index=False)
    reporter = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="reports"
    )

    class Meta:
        db_table = "leaderboard_report"
        default_permissions = ()
        constraints = [
            models.UniqueConstraint(fields=["score", "reporter"], name="one_report_a_reporter")
        ]
        indexes = [
            models.Index(fields=["score"], condition=models.Q(is_open=True), name="open_reports")
        ]


class NameReport(Complaint):
    """A player's complaint about another's name."""

    player = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.CASCADE, related_name="name_reports", db_index=False
    )
    name = models.CharField(_("the name as reported"), max_length=20)
    reporter = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="reported_names"
    )

    class Meta:
        default_permissions = ()
        constraints = [
            models.UniqueConstraint(fields=["player", "name", "reporter"], name="one_report_a_name")
        ]
        indexes = [
            models.Index(
                fields=["player"], condition=models.Q(is_open=True), name="open_name_reports"
            )
        ]


class Action(models.TextChoices):
    APPROVE = "approve", _("Approve")
    HIDE = "hide", _("Hide")
    RESTORE = "restore", _("Restore")
    BAN = "ban", _("Ban")
    UNBAN = "unban", _("Unban")
    RENAME = "rename", _("Rename")
    DISMISS = "dismiss", _("Dismiss")
    RESET_LINK = "reset-link", _("Reset link")
    DELETE = "delete", _("Delete")


class Decision(models.Model):
    """Who did what, and why. Unlike Django's own log, it outlives the accounts that it names."""

    made_at = models.DateTimeField(_("when"), default=timezone.now)
    moderator = models.CharField(_("who"), max_length=20)
    action = models.CharField(_("action"), max_length=10, choices=Action)
    player = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="decisions"
    )
    score = models.ForeignKey(Score, models.SET_NULL, null=True, related_name="decisions")
    detail = models.CharField(_("what"), max_length=100, blank=True)
    reason = models.CharField(_("why"), max_length=LONGEST_REASON)
    note = models.CharField(_("private note"), max_length=LONGEST_REASON, blank=True, db_default="")

    class Meta:
        verbose_name = _("log entry")
        verbose_name_plural = _("log entries")
        default_permissions = ["view"]
        permissions = [
            ("judge_scores", "Can approve, hide and restore scores"),
            ("judge_players", "Can ban, unban and rename players, and issue reset links"),
        ]

    def __str__(self) -> str:
        return f"{self.moderator}: {self.get_action_display()}"


class Ban(models.Model):
    """What a banned player is told. A ban without one has no end, and its reason is private."""

    player = models.OneToOneField(
        settings.AUTH_USER_MODEL, models.CASCADE, primary_key=True, related_name="ban"
    )
    reason = models.CharField(max_length=LONGEST_REASON)
    ends_at = models.DateTimeField(null=True)
    # When the ticker is to end it. The ticker moves this on, and never `ends_at`.
    due_at = models.DateTimeField(null=True, db_index=True)

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return f"Player {self.pk}"


class News(models.TextChoices):
    HIDDEN = "hidden", _("A moderator has taken your score out of the rankings: %(about)s.")
    APPROVED = "approved", _("A moderator has approved your score: %(about)s.")
    RESTORED = "restored", _("A moderator has restored your score: %(about)s.")
    REMOVED = "removed", _("Thank you for your report. The score has left the rankings: %(about)s.")
    STANDS = "stands", _("A moderator has looked at your report, and the score stands: %(about)s.")
    NAME_GONE = "name-gone", _("Thank you for your report. The name is no longer shown: %(about)s.")
    NAME_STAYS = (
        "name-stays",
        _("A moderator has looked at your report, and the name stays: %(about)s."),
    )


class Notice(models.Model):
    """It is shown until its player closes it. It holds a copy of all that they may know."""

    player = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="notices")
    news = models.CharField(max_length=10, choices=News)
    # A score's level and time, or a name as it was reported.
    about = models.CharField(max_length=100)
    reason = models.CharField(max_length=LONGEST_REASON, blank=True)
    created_at = models.DateTimeField(default=timezone.now)

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return f"Player {self.player_id}: {self.news}"
