"""Making personal tokens, and finding whose one is."""

import secrets
from datetime import datetime
from hashlib import sha256
from typing import Any

from django.core.exceptions import ValidationError
from django.db import transaction
from django.db.models import QuerySet
from django.utils.translation import gettext as _

from accounts import pasted
from accounts.models import Player, Status
from sweeper_site.api.models import Token

MOST_TOKENS = 10
# By which a person, or a scanner of secrets, can tell what it is.
_PREFIX = "sweeper_"


def of(player: Player) -> QuerySet[Token]:
    """Those that still work, oldest first."""
    current = player.get_session_auth_hash()
    return Token.objects.filter(player=player, session_auth_hash=current).order_by("pk")


@transaction.atomic
def make(player: Player, name: str) -> str:
    """Gives the secret, which cannot be read again."""
    # So that two tabs take turns.
    Player.objects.select_for_update().get(pk=player.pk)
    working = of(player)
    if working.filter(name=name).exists():
        raise ValidationError(_("You have a token with that name. Revoke it, or choose another."))
    if working.count() >= MOST_TOKENS:
        text = _("You can have %(most)d tokens. Revoke one first.")
        raise ValidationError(text % {"most": MOST_TOKENS})
    Token.objects.filter(player=player).exclude(pk__in=working).delete()
    secret = _PREFIX + secrets.token_hex(16)
    Token.objects.create(
        player=player,
        name=name,
        secret_hash=_hash(secret),
        session_auth_hash=player.get_session_auth_hash(),
    )
    return secret


def player_of(secret: str) -> Player | None:
    found = Token.objects.filter(secret_hash=_hash(secret), player__status=Status.MEMBER)
    token = found.select_related("player").first()
    if token and token.session_auth_hash == token.player.get_session_auth_hash():
        return token.player
    return None


def export(player: Player, now: datetime) -> list[Any]:
    return list(of(player).values("name", "created_at"))


def _hash(secret: str) -> str:
    """A fast hash is enough for 128 random bits."""
    return sha256(pasted.unwrapped(secret).encode()).hexdigest()
