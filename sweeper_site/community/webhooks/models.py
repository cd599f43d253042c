from base64 import b64encode
from secrets import token_bytes
from urllib.parse import urlsplit

from django.conf import settings
from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

SECRET_PREFIX = "whsec_"


def new_secret() -> str:
    return SECRET_PREFIX + b64encode(token_bytes(32)).decode()


class Format(models.TextChoices):
    JSON = "json", _("Signed JSON (Standard Webhooks)")
    DISCORD = "discord", "Discord"
    SLACK = "slack", "Slack"


class Topic(models.TextChoices):
    RECORD = "record", _("A record is set")
    DAILY = "daily", _("The daily board has a winner")
    TOURNAMENT = "tournament", _("A tournament is announced or won")
    CASE = "case", _("A case waits for the moderators")


class Webhook(models.Model):
    # Whoever has a chat's address can post there, so it never goes into a log.
    address = models.CharField(_("address"), max_length=500)
    format = models.CharField(_("format"), max_length=7, choices=Format, default=Format.JSON)
    topics = models.JSONField(default=list)
    language = models.CharField(_("language"), max_length=10, default=settings.LANGUAGE_CODE)
    secret = models.CharField(_("signing secret"), max_length=50, default=new_secret)
    # Nothing from before this is sent.
    news_since = models.DateTimeField(default=timezone.now)
    # When the ticker is to look for news.
    due_at = models.DateTimeField(default=timezone.now)
    tried_at = models.DateTimeField(null=True)
    # An HTTP status, or a `sending.Failure`.
    answer = models.CharField(max_length=12, blank=True)

    class Meta:
        verbose_name = _("webhook")
        verbose_name_plural = _("webhooks")
        # With none to give out, only a superuser has them.
        default_permissions = ()

    def __str__(self) -> str:
        return urlsplit(self.address).hostname or ""


class Delivery(models.Model):
    """How far an event has come. What it says is read anew at each try, and never stored."""

    webhook = models.ForeignKey(Webhook, models.CASCADE, related_name="deliveries", db_index=False)
    # An `events.Event`'s key and time.
    event = models.CharField(max_length=100)
    happened_at = models.DateTimeField()
    tries = models.PositiveSmallIntegerField(default=0)
    # None once it has arrived, or has been given up.
    next_try_at = models.DateTimeField(null=True)

    class Meta:
        default_permissions = ()
        constraints = [
            models.UniqueConstraint(fields=["webhook", "event"], name="one_delivery_an_event")
        ]

    def __str__(self) -> str:
        return self.event
