from django.template import Context, Library

from accounts.models import Player
from contests.races import history
from contests.rooms import banner
from contests.rooms.models import RoomKind, Run

register = Library()

# Those who are in the race on their page, and have yet to finish it.
_TAKING_PART = {"host", "ready", "alone", "called", "calling", "starting", "racing"}


@register.simple_tag(takes_context=True)
def banner_topic(context: Context) -> str | None:
    """None on the pages of a party or of one's own room, which follow the start by themselves."""
    request = context.get("request")
    # An error page can be rendered before the request has a session.
    if request is None or not hasattr(request, "user"):
        return None
    is_in_room = context.get("role") in _TAKING_PART or context.get("follows_own_room")
    if is_in_room or request.path.startswith("/party/"):
        return None
    return banner.topic_for(request)


@register.simple_tag
def past_races(player: Player, room_kinds: set[str]) -> list[Run]:
    has_raced = room_kinds & {RoomKind.RACE, RoomKind.OPEN_RACE}
    return list(history.latest_runs(player)) if has_raced else []
