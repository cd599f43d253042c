"""The site's own middleware. asgi.py applies the ASGI kind, and settings.py Django's kind.

Django's kind is sync on purpose. With an all-async chain each of Django's own middleware changes
thread twice, which doubles a small request's CPU time, and the request keeps its thread even so.
"""

import logging
import time
from collections.abc import Awaitable, Callable
from functools import lru_cache
from ipaddress import IPv4Address, IPv6Address, ip_address
from typing import Any
from urllib.parse import parse_qsl

from channels.auth import AuthMiddlewareStack
from django.conf import settings
from django.core.exceptions import DisallowedHost
from django.http import HttpRequest, HttpResponseBadRequest, HttpResponseBase
from django.http.request import split_domain_port, validate_host
from django.utils import translation
from django.utils.translation import gettext as _

from sweeper_site import logs
from sweeper_site.operations.health import healthz
from sweeper_site.static_files import Handler

Scope = dict[str, Any]
Application = Callable[[Any, Any, Any], Awaitable[Any]]

logger = logging.getLogger(__name__)
request_logger = logging.getLogger("sweeper_site.requests")


def read_proxy_headers(application: Application) -> Application:
    """Puts the visitor's own address and scheme in the scope."""

    async def middleware(scope: Scope, receive: Any, send: Any) -> None:
        if scope.get("client"):
            scope["client"] = [_visitor_address(scope), scope["client"][1]]
        if scope["type"] == "http" and settings.SECURE_SSL_REDIRECT:
            # Secure unless the proxy says otherwise: one that says nothing must not cause a loop
            # of redirects. A visitor who forges this header only redirects themselves.
            scope["scheme"] = "http" if header(scope, b"x-forwarded-proto") == "http" else "https"
        await application(scope, receive, send)

    return middleware


def speak_the_pages_language(application: Application) -> Application:
    """A socket's address names its page's language, so that no viewer costs a query."""

    async def middleware(scope: Scope, receive: Any, send: Any) -> None:
        language = dict(parse_qsl(scope["query_string"].decode("latin-1"))).get("language")
        is_offered = language in dict(settings.LANGUAGES)
        with translation.override(language if is_offered else settings.LANGUAGE_CODE):
            await application(scope, receive, send)

    return middleware


def read_session(application: Application) -> Application:
    """Puts a socket's session and user in the scope.

    The application keeps the server's `send`. Channels' own asks at each message whether to save
    the session, which only a response's cookie could tell the browser.
    """

    async def middleware(scope: Scope, receive: Any, send: Any) -> None:
        async def with_session(scope: Any, receive: Any, _send: Any) -> None:
            await application(scope, receive, send)

        stack: Any = AuthMiddlewareStack(with_session)
        await stack(scope, receive, send)

    return middleware


def check_origin(application: Application) -> Application:
    """Refuses a socket that another site's page has opened."""

    async def middleware(scope: Scope, receive: Any, send: Any) -> None:
        if _is_from_our_page(scope):
            await application(scope, receive, send)
        else:
            origin = header(scope, b"origin")[:100]
            _warn_once(f"Refused a socket from the origin {origin!r}. Is SWEEPER_PUBLIC_URL right?")
            await refuse_socket(scope, receive, send)

    return middleware


async def refuse_socket(scope: Scope, receive: Any, send: Any) -> None:
    """Answers the handshake with 403."""
    await receive()
    await send({"type": "websocket.close"})


async def respond(send: Any, status: int, headers: dict[str, str], body: bytes) -> None:
    """Answers a request without Django."""
    headers = headers | {"cache-control": "no-store"}
    encoded = [(name.encode(), value.encode()) for name, value in headers.items()]
    await send({"type": "http.response.start", "status": status, "headers": encoded})
    await send({"type": "http.response.body", "body": body})


def log_requests(get_response: Handler) -> Handler:
    def middleware(request: HttpRequest) -> HttpResponseBase:
        started = time.monotonic()
        response = get_response(request)
        request_logger.debug(
            "%s %s %s %s %.0f ms",
            request.META.get("REMOTE_ADDR"),
            request.method,
            logs.discreet(request.path),
            response.status_code,
            (time.monotonic() - started) * 1000,
        )
        return response

    return middleware


def check_host(get_response: Handler) -> Handler:
    def middleware(request: HttpRequest) -> HttpResponseBase:
        if request.path_info == "/healthz":
            # A load balancer asks by IP address, over plain HTTP.
            return healthz(request)
        try:
            request.get_host()
        except DisallowedHost:
            advice = _("If you run it, set SWEEPER_PUBLIC_URL or start it with --lan.")
            host = request.headers.get("Host", "")[:100]
            _warn_once(f"Refused a request for the host {host!r}. Is SWEEPER_PUBLIC_URL right?")
            refusal = _("This site does not answer to that address.")
            return HttpResponseBadRequest(f"{refusal} {advice}", "text/plain; charset=utf-8")
        if settings.SECURE_SSL_REDIRECT:
            # Links in mail are made from the host, so they must not depend on who asked, or on a
            # proxy that leaves out the port.
            request.META["HTTP_HOST"] = settings.SWEEPER_PUBLIC_URL.partition("://")[2]
        return get_response(request)

    return middleware


def _visitor_address(scope: Scope) -> str:
    """Each proxy appends its own client, so read from the right while the writer is trusted."""
    hops = header(scope, b"x-forwarded-for")
    address = _parse(scope["client"][0])
    if address is None:
        return str(scope["client"][0])
    if hops and not settings.SWEEPER_PUBLIC_URL:
        _warn_once("A proxy passes requests to this site, so set SWEEPER_PUBLIC_URL.")
    elif hops and not _is_proxy(address):
        _warn_once(f"{address} acts as a proxy, but is not in SWEEPER_TRUSTED_PROXIES.")
    for hop in reversed(hops.split(",")):
        if not _is_proxy(address) or (earlier := _parse(hop.strip())) is None:
            break
        address = earlier
    return str(address)


def _parse(text: str) -> IPv4Address | IPv6Address | None:
    # Some proxies add the port: 192.0.2.1:5000, or [2001:db8::1]:5000.
    bare = text.partition(":")[0] if text.count(":") == 1 else text.lstrip("[").partition("]")[0]
    try:
        address = ip_address(bare.partition("%")[0])
    except ValueError:
        return None
    return getattr(address, "ipv4_mapped", None) or address


def _is_proxy(address: IPv4Address | IPv6Address) -> bool:
    return any(address in network for network in settings.SWEEPER_TRUSTED_PROXIES)


def _is_from_our_page(scope: Scope) -> bool:
    """Channels' validators ignore ports, and pass everything on a LAN."""
    origin, host = header(scope, b"origin").lower(), header(scope, b"host").lower()
    if origin and origin == settings.SWEEPER_PUBLIC_URL:
        return True
    scheme = "https" if settings.SECURE_SSL_REDIRECT else "http"
    is_ours = validate_host(split_domain_port(host)[0], settings.ALLOWED_HOSTS)
    return is_ours and origin == f"{scheme}://{host}"


def header(scope: Scope, name: bytes) -> str:
    return b",".join(value for key, value in scope["headers"] if key == name).decode("latin-1")


@lru_cache(maxsize=256)
def _warn_once(message: str) -> None:
    logger.warning(message)
