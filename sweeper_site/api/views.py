"""What every request to the API passes: who asks, the rate limit, ETags and other origins.

The endpoints are imported at their first use, because Ninja and Pydantic would slow every start.
"""

from copy import copy

from django.conf import settings
from django.contrib.auth.decorators import login_not_required
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.urls import Resolver404, resolve, reverse
from django.utils.cache import patch_cache_control, patch_vary_headers
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.http import conditional_page, require_safe

from accounts import limits
from accounts.requests import Request
from accounts.two_step import authenticators
from sweeper_site.api import tokens

_METHODS = ("GET", "HEAD", "OPTIONS")
_ALLOW = {"Allow": ", ".join(_METHODS)}
_ASK_FOR_TOKEN = {"WWW-Authenticate": "Bearer"}
# A browser never shows another origin an answer with "*" that it sent cookies for.
_FOR_OTHER_ORIGINS = {
    "Access-Control-Allow-Origin": "*",
    "Access-Control-Allow-Headers": "If-None-Match",
    "Access-Control-Expose-Headers": "ETag, Retry-After",
}


@require_safe
def reference(request: HttpRequest) -> HttpResponse:
    from sweeper_site.api import reference

    return render(request, "sweeper_site/api/reference.html", reference.context())


@csrf_exempt
@login_not_required
def answer(request: Request, endpoint: str) -> HttpResponse:
    scheme, _, secret = request.headers.get("Authorization", "").strip().partition(" ")
    # Any other scheme is meant for a proxy in front of the site.
    has_token = scheme.lower() == "bearer"
    asking = copy(request)
    if has_token:
        asking.player = tokens.player_of(secret)
        asking.user = asking.player or request.user
    response = _refusal(asking, has_token) or _from_endpoint(asking, endpoint)
    patch_cache_control(response, private=True, no_cache=True)
    patch_vary_headers(response, ["Authorization", "Cookie"])
    if not (settings.SWEEPER_MEMBERS_ONLY or has_token or asking.player):
        for name, value in _FOR_OTHER_ORIGINS.items():
            response[name] = value
    return response


def _refusal(request: Request, has_token: bool) -> HttpResponse | None:
    limit = limits.API_REQUESTS
    # Guests are counted by their network, since anyone can become a new one.
    member = request.player if request.player and not request.player.is_guest else None
    if not limit.spend(member.pk if member else limits.network(request)):
        detail = f"The limit is {limit.most} requests in {limit.seconds} seconds."
        return _error(429, detail, {"Retry-After": str(limit.seconds)})
    if request.method not in _METHODS:
        return _error(405, "This API only reads: use GET.", _ALLOW)
    if has_token and not member:
        return _error(401, "This token is unknown, or has ended.", _ASK_FOR_TOKEN)
    if settings.SWEEPER_MEMBERS_ONLY and not member:
        detail = f"This site is for its members. Make a token at {reverse('api:tokens')}."
        return _error(401, detail, _ASK_FOR_TOKEN)
    if member and authenticators.is_required(member) and not authenticators.is_on(member):
        return _error(401, "Staff must first turn on two-step sign-in.", _ASK_FOR_TOKEN)
    # PostgreSQL refuses to look for one.
    if "%00" in request.get_full_path():
        return _error(422, "The address has a null character in it.")
    return None


@conditional_page
def _from_endpoint(request: Request, endpoint: str) -> HttpResponse:
    if request.method == "OPTIONS":
        return HttpResponse(status=204, headers=_ALLOW)
    try:
        found = resolve(f"/{endpoint.removesuffix('/')}", "sweeper_site.api.v1")
    except Resolver404:
        return _error(404, f"There is no such endpoint. {reverse('api:reference')} lists them.")
    # Ninja does not answer HEAD, whose body the server leaves out.
    request.method = "GET"
    response: HttpResponse = found.func(request, **found.kwargs)
    return response


def _error(status: int, detail: str, headers: dict[str, str] | None = None) -> HttpResponse:
    return JsonResponse({"detail": detail}, status=status, headers=headers)
