"""Races that are open to all: who waits in them, and finding one."""

from contextlib import suppress
from datetime import datetime
from statistics import fmean

from django.db import IntegrityError, transaction
from django.db.models import Exists, OuterRef, QuerySet

from accounts.models import Player
from contests import limits
from contests.races import lobbies
from contests.races.models import Race
from contests.rooms.models import Member, RoomKind
from games.models import IN_PROGRESS
from games.refusals import Refusal
from leaderboard.ratings import shown
from leaderboard.ratings.limits import NEAR_POINTS


def waiting(now: datetime) -> dict[Race, list[Player]]:
    """The public lobbies that have players at their page, oldest first, and those players."""
    races = Race.objects.public_lobbies(now).in_bulk()
    present = Member.objects.taking_part().filter(
        room__in=races, seen_at__gt=now - limits.PUBLIC_AWAY_AFTER
    )
    found: dict[Race, list[Player]] = {}
    for member in present.select_related("player").order_by("room_id", "pk"):
        found.setdefault(races[member.room_id], []).append(member.player)
    return found


def enter(player: Player, now: datetime) -> Race:
    """Join a public race in which others wait, or else open one."""
    running = Race.objects.filter(
        kind=RoomKind.OPEN_RACE, members__player=player, members__runs__game__status__in=IN_PROGRESS
    )
    # A second press must not take the player out of the race that the first one led to.
    if own := running.first():
        return own
    try:
        race = _join_or_open(player, now)
    except IntegrityError:
        # Somebody else has opened one at the same moment.
        race = _join_or_open(player, now)
    others = Race.objects.public_lobbies(now).filter(members__player=player).exclude(pk=race.pk)
    for other in others:
        with suppress(Refusal):
            lobbies.leave(other, player, now)
    return race


def called_back(race: Race, listed: list[Member], now: datetime) -> list[Member]:
    """Those of an open race's players who are away while somebody else is there."""
    away = [member for member in listed if member.is_away(now)]
    return away if race.is_public and len(away) < len(listed) else []


def _join_or_open(player: Player, now: datetime) -> Race:
    # Read first, so that a quick race that is opened from here on is never taken for a spent one.
    spare = list(Race.objects.filter(is_quick=True))
    for race in (*_awaited(player, now), *_left_waiting(player, now), *spare):
        with suppress(Refusal):
            lobbies.join(race, player, now)
            return race
    with transaction.atomic():
        Race.objects.filter(pk__in=[race.pk for race in spare]).update(is_quick=False)
        return lobbies.create(player, limits.QUICK_LEVEL, now, is_public=True, is_quick=True)


def _awaited(player: Player, now: datetime) -> list[Race]:
    """The lobbies in which others wait, best first.

    Those near the player's rating lead, unless they would start later than the fullest does.
    """
    rivals = {
        race: others
        for race, players in waiting(now).items()
        if 0 < len(others := {each.pk for each in players} - {player.pk}) < limits.MOST_MEMBERS
    }
    fullest_first = sorted(rivals, key=lambda race: -len(rivals[race]))
    if len(rivals) < 2:
        return fullest_first
    points = shown.points_of({player.pk}.union(*rivals.values()))
    starts = {race: race.due_at or now + limits.PUBLIC_START_AFTER for race in rivals}

    def drawback(race: Race) -> tuple[bool, float]:
        gap = abs(fmean(points[each] for each in rivals[race]) - points[player.pk])
        return starts[race] > starts[fullest_first[0]], gap // NEAR_POINTS

    return sorted(fullest_first, key=drawback)


def _left_waiting(player: Player, now: datetime) -> QuerySet[Race]:
    """Lobbies whose players can be called back. They may be gone, so none of another level."""
    others = Member.objects.taking_part().exclude(player=player).filter(room=OuterRef("pk"))
    of_the_level = Race.objects.public_lobbies(now).filter(level=limits.QUICK_LEVEL)
    return of_the_level.filter(Exists(others)).order_by("-changed_at")
