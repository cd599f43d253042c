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
    """The host's own browser may know the site by a name that means nothing to a phone."""
    site = settings.SWEEPER_PUBLIC_URL or request.build_absolute_uri("/")
    if is_local(site):
        site = settings.SWEEPER_LAN_URL or site
    return f"{site.rstrip('/')}{party.get_absolute_url()}"


def is_local(url: str) -> bool:
    """Whether only the computer that it is opened on answers there."""
    host = urlsplit(url).hostname or ""
    with suppress(ValueError):
        return ip_address(host).is_loopback or ip_address(host).is_unspecified
    return host.rpartition(".")[2] == "localhost"


def qr_svg(url: str) -> SafeString:
    """Dark on white in any theme, because many cameras read nothing else."""
    return SafeString(segno.make_qr(url).svg_inline(omitsize=True, light="#fff", border=3))
