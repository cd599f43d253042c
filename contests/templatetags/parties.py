from typing import Any

from django import template
from django.db.models import Q

from accounts.models import Player
from contests import limits
from contests.parties import history
from contests.parties.hosting import Options
from contests.parties.models import Party
from contests.parties.state import State
from contests.rooms.models import Member, RoomKind, seen_by
from games.models import LevelName

register = template.Library()


@register.inclusion_tag("contests/parties/options.html")
def party_options(state: State | None = None, host_plays: object = False) -> dict[str, Any]:
    """The fields for a new party, or for one that is under way."""
    return {
        "chosen": state.party if state else Options(),
        "host_plays": host_plays,
        "levels": [LevelName(name) for name in limits.RACE_TIME],
        "fewest": max(state.number, 1) if state else 1,
        "most": limits.MOST_ROUNDS,
        "longest_title": limits.LONGEST_TITLE,
    }


@register.simple_tag(takes_context=True)
def own_parties(context: template.Context) -> list[Party]:
    """Those that the viewer hosts or plays in, newest first: the way back to their results."""
    if (player := context["request"].player) is None:
        return []
    joined = Member.objects.filter(player=player, removed_at=None).values("room")
    parties = Party.objects.filter(Q(host=player) | Q(pk__in=joined), seen_by(player.pk))
    return list(parties.order_by("-pk"))


@register.simple_tag
def past_parties(player: Player, room_kinds: set[str]) -> list[Member]:
    return list(history.latest_places(player)) if RoomKind.PARTY in room_kinds else []
