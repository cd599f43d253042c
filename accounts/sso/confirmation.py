"""Where others type their password again, a player who has none signs in at the provider again."""

from functools import wraps
from time import time
from typing import Any, cast

from django.conf import settings
from django.contrib.auth.views import redirect_to_login
from django.http import HttpRequest, HttpResponse

from accounts.limits import View
from accounts.models import Player

_SESSION_KEY = "confirmed_at"


def note(request: HttpRequest) -> None:
    request.session[_SESSION_KEY] = time()


def is_fresh(request: HttpRequest) -> bool:
    age: float = time() - request.session.get(_SESSION_KEY, 0)
    return 0 <= age < settings.ACCOUNT_REAUTHENTICATION_TIMEOUT


def in_place_of_password(view: View) -> View:
    """allauth's decorator would keep a late form in the session, with any new password in it."""

    @wraps(view)
    def guarded(request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        if cast(Player, request.user).has_usable_password() or is_fresh(request):
            return view(request, *args, **kwargs)
        return redirect_to_login(request.get_full_path(), "sso_confirm")

    return guarded
