from django.http import HttpRequest
from django_htmx.middleware import HtmxDetails

from accounts.models import Player


class Request(HttpRequest):
    """For annotations: a request that has passed `accounts.middleware.find_player`."""

    # Whoever is playing: the account, or else the session's guest.
    player: Player | None
    htmx: HtmxDetails


def player_id(request: Request) -> int | None:
    return request.player.pk if request.player else None
