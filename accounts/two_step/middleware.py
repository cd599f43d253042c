from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.deprecation import MiddlewareMixin

from accounts.models import Player
from accounts.two_step import authenticators

_ON_THE_WAY = {"mfa_index", "mfa_activate_totp", "account_reauthenticate", "sso_confirm"}


class StaffMiddleware(MiddlewareMixin):
    """Staff who must have two-step sign-in get only what an outsider gets, until they have it.

    Their rights reach beyond the admin: to the queue, hidden games and tournaments.
    """

    def process_view(self, request: HttpRequest, view: Any, *_: Any) -> HttpResponse | None:
        player, match = request.user, request.resolver_match
        if not (isinstance(player, Player) and authenticators.is_required(player)):
            return None
        if not getattr(view, "login_required", True) or (match and match.view_name in _ON_THE_WAY):
            return None
        return None if authenticators.is_on(player) else redirect("mfa_index")
