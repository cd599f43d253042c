from django.conf import settings
from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from leaderboard.models import Report, Score, Standing

LONGEST_REASON = 500


class QueueManager(models.Manager["QueuedScore"]):
    def get_queryset(self) -> models.QuerySet["QueuedScore"]:
        # A union reads two small indexes. An OR across the join would read every score.
        held = Score.objects.filter(standing=Standing.HELD).values("pk")
        reported = Report.objects.filter(is_open=True).values("score_id")
        waiting = super().get_queryset().filter(pk__in=held.union(reported))
        return waiting.filter(player__is_active=True).exclude(standing=Standing.HIDDEN)


class QueuedScore(Score):
    """A held or reported score that would count if approved."""

    objects = QueueManager()  # type: ignore[misc]

    class Meta:
        proxy = True
        verbose_name = _("score in the queue")
        verbose_name_plural = _("scores in the queue")
        default_permissions = ["view"]


class Action(models.TextChoices):
    APPROVE = "approve", _("Approve")
    HIDE = "hide", _("Hide")
    RESTORE = "restore", _("Restore")
    BAN = "ban", _("Ban")
    UNBAN = "unban", _("Unban")
    RENAME = "rename", _("Rename")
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
