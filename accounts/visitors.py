"""A visitor's preferences. A cookie has them until there is a guest or an account to do so."""

import json
from datetime import timedelta
from typing import Any

from django.conf import settings
from django.http import HttpRequest, HttpResponse

from accounts.models import PREFERENCES, Player

COOKIE = "sweeper_preferences"
_KEPT_FOR = timedelta(days=400)


def preferences(request: HttpRequest) -> dict[str, Any]:
    chosen = json.loads(request.get_signed_cookie(COOKIE, default="{}") or "{}")
    return {name: chosen[name] for name in PREFERENCES if name in chosen}


def as_player(request: HttpRequest) -> Player:
    """One that is not stored."""
    return Player(**preferences(request))


def remember(request: HttpRequest, response: HttpResponse, changes: dict[str, Any]) -> None:
    response.set_signed_cookie(
        COOKIE,
        json.dumps(preferences(request) | changes),
        max_age=_KEPT_FOR,
        secure=settings.SESSION_COOKIE_SECURE,
        httponly=True,
        samesite="Lax",
    )


def forget(request: HttpRequest, response: HttpResponse) -> None:
    if COOKIE in request.COOKIES:
        response.delete_cookie(COOKIE, samesite="Lax")
