"""A player's past parties, for their profile."""

from django.db.models import Count, QuerySet, Sum

from accounts.models import Player
from contests.rooms.models import Member, RoomKind, seen_by

LISTED = 5


def latest_places(player: Player) -> QuerySet[Member]:
    """In parties where they have finished a round, each with its `points` and `round_count`."""
    places = (
        Member.objects.taking_part()
        .filter(player=player, room__kind=RoomKind.PARTY, runs__round__is_over=True)
        .filter(seen_by(player.pk, "room"))
    )
    totals = places.annotate(points=Sum("runs__points"), round_count=Count("runs"))
    return totals.select_related("room").order_by("-pk")[:LISTED]
