from collections.abc import Callable
from urllib.parse import parse_qs, urlsplit, urlunsplit

from django.conf import settings
from django.contrib.auth import SESSION_KEY
from django.contrib.auth.views import redirect_to_login
from django.http import HttpRequest, HttpResponse
from django.shortcuts import resolve_url
from django.utils.cache import add_never_cache_headers, patch_vary_headers
from django.utils.http import url_has_allowed_host_and_scheme

from accounts import guests
from accounts.requests import Request

Handler = Callable[[HttpRequest], HttpResponse]


def find_player(get_response: Handler) -> Callable[[Request], HttpResponse]:
    def middleware(request: Request) -> HttpResponse:
        user, was_aside = request.user, guests.bring_back(request)
        request.player = user if user.is_authenticated else guests.of_session(request.session)
        response = get_response(request)
        if was_aside:
            guests.clear_aside(response)
        return response

    return middleware


def private_pages(get_response: Handler) -> Handler:
    """Keeps a player's pages out of the browser's cache, where Back finds them after a sign-out."""

    def middleware(request: HttpRequest) -> HttpResponse:
        response = get_response(request)
        session = request.session
        is_own = session.accessed and (SESSION_KEY in session or guests.SESSION_KEY in session)
        if is_own and "Cache-Control" not in response:
            add_never_cache_headers(response)
        return response

    return middleware


def htmx_redirects(get_response: Handler) -> Handler:
    """Makes a redirect move the whole page. htmx would swap its target into a fragment's place."""

    def middleware(request: HttpRequest) -> HttpResponse:
        response = get_response(request)
        if response.status_code not in {302, 303} or "Location" not in response:
            return response
        by_htmx = request.headers.get("HX-Request") == "true"
        if by_htmx or request.method == "POST":
            response["Location"] = _returning_to_the_page(request, response["Location"])
        if by_htmx:
            response.status_code = 200
            response["HX-Redirect"] = response["Location"]
            del response["Location"]
        patch_vary_headers(response, ["HX-Request"])
        return response

    return middleware


def _returning_to_the_page(request: HttpRequest, location: str) -> str:
    """After signing in, a player wants the page they were on, not a fragment or a form's target."""
    target = urlsplit(location)
    wanted = parse_qs(target.query).get("next")
    if target.path != resolve_url(settings.LOGIN_URL) or wanted != [request.get_full_path()]:
        return location
    page = request.headers.get("HX-Current-URL") or request.headers.get("Referer", "")
    if not url_has_allowed_host_and_scheme(page, request.get_host()):
        return location
    return redirect_to_login(urlunsplit(("", "", *urlsplit(page)[2:4], "")))["Location"]
