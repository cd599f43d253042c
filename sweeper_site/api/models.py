from django.conf import settings
from django.db import models
from django.utils import timezone


class Token(models.Model):
    """Lets a program read as its player. Its secret is stored nowhere."""

    player = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="api_tokens")
    name = models.CharField(max_length=40)
    secret_hash = models.CharField(max_length=64, unique=True)
    # What a session keeps too, so that a ban or a new password ends both.
    session_auth_hash = models.CharField(max_length=64)
    created_at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return self.name
