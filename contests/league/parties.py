"""A group's parties."""

from collections import defaultdict
from datetime import datetime

from django.db import transaction
from django.db.models import Min, Sum

from accounts.models import Player
from contests import limits
from contests.league import banner
from contests.parties import hosting, state
from contests.parties.models import Party, PartyPhase
from contests.rooms.models import Run
from games import storage
from leaderboard.classes.parties import PartyPoints
from leaderboard.groups.models import Group


@transaction.atomic
def start(group: Group, host: Player, now: datetime) -> Party:
    """A second tap, or a second tab, leads to the host's party that is still gathering."""
    storage.lock_player(host.pk)
    party = banner.gathering(now).filter(group=group, host=host).last()
    if party is None:
        party = hosting.create(host, hosting.Options(), now, group)
        banner.refresh(group)
    return party


def under_way(group: Group, now: datetime) -> list[state.State]:
    """Newest first, without those that their host has left lying."""
    recent = Party.objects.filter(group=group, changed_at__gt=now - limits.ROOM_WATCHED_FOR)
    states = map(state.read, recent.select_related("host").order_by("-pk")[: limits.PARTIES_LISTED])
    return [each for each in states if each.phase is not PartyPhase.FINISHED]


def played(group: Group) -> list[Party]:
    """The latest of those that have results."""
    parties = Party.objects.filter(group=group, rounds__is_over=True).distinct()
    return list(parties.order_by("-pk")[: limits.PARTIES_LISTED])


def points_of(group: Group) -> list[PartyPoints]:
    """Of the finished rounds of each of the group's rooms, a tournament's too."""
    runs = Run.objects.taking_part().filter(round__room__group=group, round__is_over=True)
    totals = runs.values_list("round__room", "member__player").annotate(Sum("points"))
    points: dict[int, dict[int, int]] = defaultdict(dict)
    for room_id, player_id, total in totals:
        points[room_id][player_id] = total
    names = {party.pk: party.name for party in Party.objects.filter(group=group)}
    rooms = group.rooms.annotate(at=Min("rounds__starts_at")).values_list("pk", "title", "at")
    return [
        PartyPoints(names.get(pk, title), at, points[pk]) for pk, title, at in rooms if pk in points
    ]
