"""The address at which other people's phones find a party, and its QR code."""

from contextlib import suppress
from ipaddress import ip_address
from urllib.parse import urlsplit

import segno
from django.conf import settings
from django.http import HttpRequest
from django.utils.safestring import SafeString

from contests.parties.models import Party


def of(request: HttpRequest, party: Party) -> str:
    """At the likeliest of the site's addresses, unless `?at=HOST:PORT` names another of them."""
    offered = sites(request)
    chosen = (site for site in offered if urlsplit(site).netloc == request.GET.get("at"))
    return next(chosen, offered[0]) + party.get_absolute_url()


def sites(request: HttpRequest) -> list[str]:
    """Where phones may find the site, likeliest first.

    The host's own browser may know it by a name that means nothing to a phone.
    """
    if settings.SWEEPER_PUBLIC_URL:
        return [settings.SWEEPER_PUBLIC_URL]
    known = [
        url.rstrip("/") for url in (request.build_absolute_uri("/"), *settings.SWEEPER_LAN_URLS)
    ]
    return list(dict.fromkeys(site for site in known if not is_local(site))) or known[:1]


def site_for_the_screen(request: HttpRequest) -> str:
    """`localhost`, for a browser on this machine that came by a LAN address; else nothing.

    Over plain HTTP, only there does a browser let a page keep the display awake.
    """
    own = {urlsplit(url).hostname: urlsplit(url).port for url in settings.SWEEPER_LAN_URLS}
    is_here = request.META["REMOTE_ADDR"] in own and "127.0.0.1" in own
    if not is_here or settings.SWEEPER_PUBLIC_URL or is_local(request.build_absolute_uri("/")):
        return ""
    return f"http://localhost:{own['127.0.0.1']}"


def is_local(url: str) -> bool:
    """Whether only the computer that it is opened on answers there."""
    host = urlsplit(url).hostname or ""
    with suppress(ValueError):
        return ip_address(host).is_loopback or ip_address(host).is_unspecified
    return host.rpartition(".")[2] == "localhost"


def qr_svg(url: str) -> SafeString:
    """Dark on white in any theme, because many cameras read nothing else."""
    return SafeString(segno.make_qr(url).svg_inline(omitsize=True, light="#fff", border=3))
