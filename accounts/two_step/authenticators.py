"""A player's authenticator app and recovery codes, which are a row each."""

from collections.abc import Collection
from typing import Any

from allauth.mfa.models import Authenticator
from django.conf import settings

from accounts.models import Player


def is_on(player: Player) -> bool:
    return bool(Authenticator.objects.filter(user=player, type=Authenticator.Type.TOTP).exists())


def is_required(player: Player) -> bool:
    return settings.SWEEPER_STAFF_TWO_STEP and (player.is_staff or player.is_superuser)


def remove(players: Collection[Player]) -> None:
    Authenticator.objects.filter(user__in=players).delete()


def exported(player: Player) -> list[dict[str, Any]]:
    """Without the rows' data, from which codes can be made."""
    rows = Authenticator.objects.filter(user=player).order_by("pk")
    return list(rows.values("type", "created_at", "last_used_at"))
