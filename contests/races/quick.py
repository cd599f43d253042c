"""Races that are open to all: finding one, and its start without a host."""

from contextlib import suppress
from datetime import datetime

from django.db import IntegrityError, transaction
from django.utils import timezone

from accounts.models import Player
from contests import dealing, limits
from contests.models import Phase, Race, Racer
from contests.races import lobbies, running
from games import engine
from games.models import IN_PROGRESS
from games.refusals import Refusal


def waiting(now: datetime) -> dict[Race, list[Player]]:
    """The public lobbies that have players at their page, oldest first, and those players."""
    racers = Racer.objects.taking_part().filter(
        race__in=Race.objects.public_lobbies(now), seen_at__gt=now - limits.PUBLIC_AWAY_AFTER
    )
    found: dict[Race, list[Player]] = {}
    for racer in racers.select_related("race", "player").order_by("race_id", "pk"):
        found.setdefault(racer.race, []).append(racer.player)
    return found


def enter(player: Player, now: datetime) -> Race:
    """Join the public race in which the most others wait, or else open one."""
    own = Race.objects.filter(
        is_public=True,
        closes_at__gt=now,
        racers__player=player,
        racers__game__status__in=IN_PROGRESS,
    )
    # A second press must not take the player out of the race that the first one led to.
    for race in own:
        running.end_if_due(race, now)
        if not race.is_over:
            return race
    try:
        race = _join_or_open(player, now)
    except IntegrityError:
        # Somebody else has opened one at the same moment.
        race = _join_or_open(player, now)
    others = Race.objects.public_lobbies(now).filter(racers__player=player).exclude(pk=race.pk)
    for other in others:
        with suppress(Refusal):
            lobbies.leave(other, player, now)
    return race


def start_if_due(race: Race, now: datetime) -> None:
    """The players' pages ask for this, so no timer has to outlive a restart."""
    if race.phase(now) is not Phase.LOBBY or race.due_at is None or now < race.due_at:
        return
    # Every page asks at once, and one is enough to deal. If that one fails, the next takes over.
    unclaimed = Race.objects.filter(pk=race.pk, due_at=race.due_at)
    if not unclaimed.update(due_at=now + limits.PUBLIC_START_RETRY):
        return
    with suppress(Refusal):
        board = dealing.deal(engine.LEVELS[race.level], race.creator_id or 0)
        with transaction.atomic():
            lobbies.lock(race)
            lobbies.check_open(race, now := timezone.now())
            present = lobbies.present_in(race, now)
            if len(present) >= limits.FEWEST_RACERS:
                running.begin(race, present[: limits.MOST_RACERS], board, now)
            else:
                lobbies.keep_open(race, now)


def _join_or_open(player: Player, now: datetime) -> Race:
    # Read first, so that a quick race that is opened from here on is never taken for a spent one.
    spare = list(Race.objects.filter(is_quick=True))
    rivals = {race: len(set(players) - {player}) for race, players in waiting(now).items()}
    awaited = sorted(filter(rivals.get, rivals), key=lambda race: -rivals[race])
    for race in (*awaited, *spare):
        with suppress(Refusal):
            lobbies.join(race, player, now)
            return race
    with transaction.atomic():
        Race.objects.filter(pk__in=[race.pk for race in spare]).update(is_quick=False)
        return lobbies.create(player, limits.QUICK_LEVEL, now, is_public=True, is_quick=True)
