"""The address at which other people's phones find a party."""

from urllib.parse import urlsplit

from django.conf import settings
from django.http import HttpRequest

from accounts.invitations import is_local, sites
from contests.parties.models import Party


def of(request: HttpRequest, party: Party) -> str:
    """At the likeliest of the site's addresses, unless `?at=HOST:PORT` names another of them."""
    offered = sites(request)
    chosen = (site for site in offered if urlsplit(site).netloc == request.GET.get("at"))
    return next(chosen, offered[0]) + party.get_absolute_url()


def site_for_the_screen(request: HttpRequest) -> str:
    """`localhost`, for a browser on this machine that came by a LAN address; else nothing.

    Over plain HTTP, only there does a browser let a page keep the display awake.
    """
    own = {urlsplit(url).hostname: urlsplit(url).port for url in settings.SWEEPER_LAN_URLS}
    is_here = request.META["REMOTE_ADDR"] in own and "127.0.0.1" in own
    if not is_here or settings.SWEEPER_PUBLIC_URL or is_local(request.build_absolute_uri("/")):
        return ""
    return f"http://localhost:{own['127.0.0.1']}"
