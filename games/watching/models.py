from typing import Self

from django.conf import settings
from django.db import models

from accounts import audience


class ConsentQuerySet(models.QuerySet["Consent"]):
    def in_force(self) -> Self:
        """Anyone may watch, so only a player whom anyone may see can be watched."""
        return self.filter(audience.public("player"))


class Consent(models.Model):
    """A player has one for as long as they let others watch their solo games."""

    player = models.OneToOneField(
        settings.AUTH_USER_MODEL, models.CASCADE, primary_key=True, related_name="consent_to_watch"
    )
    since = models.DateTimeField()

    objects = ConsentQuerySet.as_manager()

    def __str__(self) -> str:
        return f"Player {self.player_id}"
