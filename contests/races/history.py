"""A player's past races, for their profile."""

from django.db.models import Count, Q, QuerySet

from accounts.models import Player
from contests.races.models import Race
from contests.rooms.models import Run

LISTED = 5


def latest_runs(player: Player) -> QuerySet[Run]:
    """In races that are over, each with its number of `racers`."""
    runs = Run.objects.taking_part().filter(
        member__player=player, round__is_over=True, round__room__in=Race.objects.all()
    )
    counted = runs.annotate(racers=Count("round__runs", filter=Q(round__runs__took_part=True)))
    return counted.select_related("round__room").order_by("-pk")[:LISTED]
