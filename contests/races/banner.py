"""The banner that leads a player to their race when it starts while they are on another page."""

from django.core.signing import BadSignature, Signer
from django.template.loader import render_to_string
from django.utils import timezone

from accounts.requests import Request
from contests import limits
from contests.models import Race
from games.models import IN_PROGRESS

KIND = "own-race"
_SESSION_KEY = "joined_race_at"


def watch(request: Request) -> None:
    """Call it when a player joins. Everyone else's pages are spared the query and the socket."""
    request.session[_SESSION_KEY] = timezone.now().timestamp()


def topic_for(request: Request) -> str | None:
    since = timezone.now().timestamp() - request.session.get(_SESSION_KEY, 0)
    player = request.player if since < limits.BANNER_TIME.total_seconds() else None
    return topic(player.pk) if player else None


def topic(player_id: int) -> str:
    # Anyone may watch a topic whose name they know, and this one gives away a race's code.
    return f"{KIND}.{Signer(salt=KIND).sign(str(player_id))}"


def snapshot(signed_id: str) -> str | None:
    try:
        player_id = int(Signer(salt=KIND).unsign(signed_id))
    except BadSignature:
        return None
    races = Race.objects.filter(
        closes_at__gt=timezone.now(),
        racers__player=player_id,
        racers__is_removed=False,
        racers__game__status__in=IN_PROGRESS,
    )
    return render_to_string("contests/banner.html", {"race": races.order_by("pk").last()})
