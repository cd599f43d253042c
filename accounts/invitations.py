"""Where other people's phones find the site, and the QR code that leads them there."""

from contextlib import suppress
from ipaddress import ip_address
from urllib.parse import urlsplit

import segno
from django.conf import settings
from django.http import HttpRequest
from django.utils.safestring import SafeString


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


def is_local(url: str) -> bool:
    """Whether only the computer that it is opened on answers there."""
    host = urlsplit(url).hostname or ""
    with suppress(ValueError):
        return ip_address(host).is_loopback or ip_address(host).is_unspecified
    return host.rpartition(".")[2] == "localhost"


def qr_svg(url: str) -> SafeString:
    """Dark on white in any theme, because many cameras read nothing else."""
    return SafeString(segno.make_qr(url).svg_inline(omitsize=True, light="#fff", border=3))
