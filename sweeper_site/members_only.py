"""What a members-only site shows to others. Only this package knows all the routes."""

from typing import Any

from django.conf import settings
from django.contrib.auth.middleware import LoginRequiredMiddleware
from django.http import HttpRequest, HttpResponse, HttpResponseBase

from accounts import guests

# Each of these holds a party's guest to that party by itself.
_FOR_A_PARTYS_BOARD = {"games:steps", "preferences"}


class MembersOnlyMiddleware(LoginRequiredMiddleware):
    """On a members-only site, a visitor gets only the views marked `login_not_required`.

    If it has guests, the code of a party opens that party too.
    """

    def process_view(
        self, request: HttpRequest, view_func: Any, view_args: Any, view_kwargs: Any
    ) -> HttpResponseBase | None:
        match = request.resolver_match
        if not settings.SWEEPER_MEMBERS_ONLY or (match and match.view_name == "healthz"):
            return None
        # `live` gives others than members only the topics of parties.
        if match and match.namespace in ("party", "live") and settings.SWEEPER_GUESTS:
            return None
        refusal = super().process_view(request, view_func, view_args, view_kwargs)
        if refusal and match and guests.of_session(request.session):
            if match.view_name in _FOR_A_PARTYS_BOARD:
                return None
            # A verdict asks for more by itself, and a redirect would take the guest's page away.
            if request.headers.get("HX-Request") == "true":
                return HttpResponse(status=204)
        return refusal
