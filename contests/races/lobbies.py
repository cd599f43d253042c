"""A race before its start: who is in it, and who is its host."""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime

from django.db import transaction
from django.utils.translation import gettext as _

from accounts.models import Player
from contests import limits
from contests.models import Phase, Race, Racer
from games.refusals import Refusal


def create(
    player: Player, level: str, now: datetime, *, is_public: bool = False, is_quick: bool = False
) -> Race:
    if level not in limits.RACE_TIME:
        raise Refusal("level", _("Pick Easy, Medium, Hard or Field for a race."))
    with transaction.atomic():
        # The lock makes two requests of one player take turns.
        Player.objects.select_for_update(no_key=True).get(pk=player.pk)
        recent = player.created_races.filter(created_at__gt=now - limits.NEW_RACES_WITHIN)
        if recent.count() >= limits.NEW_RACES:
            text = _(
                "The limit is %(most)d new races in %(minutes)d minutes. Please wait a little."
            )
            figures = {"most": limits.NEW_RACES, "minutes": limits.minutes(limits.NEW_RACES_WITHIN)}
            raise Refusal("race-rate", text % figures)
        closes_at = now + limits.EMPTY_LOBBY_TIME
        race = Race.objects.create(
            level=level,
            creator=player,
            created_at=now,
            closes_at=closes_at,
            is_public=is_public,
            is_quick=is_quick,
        )
        race.racers.create(player=player, seen_at=now)
    return race


def racers_in(race: Race, *, with_removed: bool = False) -> list[Racer]:
    racers = race.racers.unbanned() if with_removed else race.racers.taking_part()
    return list(racers.select_related("player"))


def present_in(race: Race, now: datetime) -> list[Racer]:
    return [racer for racer in racers_in(race) if not racer.is_away(now)]


def host_among(racers: list[Racer], now: datetime) -> Racer | None:
    """The first to have joined who is not away. Nothing is stored, so no host can go missing."""
    host = min(racers, key=lambda racer: racer.is_away(now), default=None)
    return None if host is None or host.race.is_public else host


def join(race: Race, player: Player, now: datetime) -> None:
    with changing(race, now):
        race.racers.filter(player=player, is_removed=True, may_return=True).delete()
        own = race.racers.filter(player=player).first()
        if own and own.is_removed:
            raise Refusal("removed", _("The host has removed you from this race."))
        if own is None:
            _check_room(race)
        race.racers.update_or_create(player=player, defaults={"seen_at": now})


def leave(race: Race, player: Player, now: datetime) -> None:
    with changing(race, now):
        race.racers.filter(player=player, is_removed=False).delete()


def remove(race: Race, host: Player, name: str, now: datetime) -> None:
    with changing(race, now):
        racer = _other_racer(race, host, name, now)
        if not racer.is_removed:
            # One who is away may be the first host, off to send the link, and is free to come back.
            racer.is_removed, racer.may_return = True, racer.is_away(now)
            racer.save(update_fields=["is_removed", "may_return"])


def restore(race: Race, host: Player, name: str, now: datetime) -> None:
    with changing(race, now):
        racer = _other_racer(race, host, name, now)
        if racer.is_removed:
            _check_room(race)
            racer.is_removed = False
            racer.save(update_fields=["is_removed"])


def report_presence(race: Race, player: Player, now: datetime, *, is_idle: bool = False) -> None:
    """A player's open page keeps the lobby from expiring, and them present unless it is idle."""
    # A page also reports when it loads, and a player may have several: not each needs a write.
    due = race.racers.taking_part().filter(seen_at__lte=now - limits.PRESENCE_EVERY / 2)
    if race.phase(now) is Phase.LOBBY and (own := due.filter(player=player).first()):
        with transaction.atomic():
            lock(race)
            if race.phase(now) is Phase.LOBBY:
                if not is_idle:
                    race.racers.filter(pk=own.pk).update(seen_at=now)
                keep_open(race, now)


def racers_for_host(race: Race, player: Player, now: datetime) -> list[Racer]:
    """The lobby's players, if `player` is their host."""
    racers = racers_in(race)
    for racer in racers:
        if racer.player == player:
            racer.seen_at = now
    host = host_among(racers, now)
    if host is None or host.player != player:
        raise Refusal("not-host", _("Only the host can do that."))
    return racers


def check_open(race: Race, now: datetime) -> None:
    if (phase := race.phase(now)) is not Phase.LOBBY:
        texts = {
            Phase.RUNNING: _("This race has already started."),
            Phase.OVER: _("This race is over."),
            Phase.EXPIRED: _("This lobby has expired."),
        }
        raise Refusal(phase, texts[phase])


def lock(race: Race) -> None:
    """Read the race again, and make other changes to it wait for this transaction."""
    race.refresh_from_db(from_queryset=Race.objects.select_for_update(no_key=True))


@contextmanager
def changing(race: Race, now: datetime) -> Iterator[None]:
    with transaction.atomic():
        lock(race)
        check_open(race, now)
        yield
        keep_open(race, now)


def keep_open(race: Race, now: datetime) -> None:
    if race.is_public:
        has_enough = len(present_in(race, now)) >= limits.FEWEST_RACERS
        race.due_at = (race.due_at or now + limits.PUBLIC_START_AFTER) if has_enough else None
    race.closes_at = now + limits.EMPTY_LOBBY_TIME
    # Saving a race is also what tells its pages.
    race.save(update_fields=["closes_at", "due_at"])


def _check_room(race: Race) -> None:
    if race.racers.taking_part().count() >= limits.MOST_RACERS:
        text = _("This race is full: it takes %(most)d players.")
        raise Refusal("full", text % {"most": limits.MOST_RACERS})


def _other_racer(race: Race, host: Player, name: str, now: datetime) -> Racer:
    racers_for_host(race, host, now)
    for racer in racers_in(race, with_removed=True):
        if racer.player.username == name and racer.player != host:
            return racer
    raise Refusal("no-racer", _("That player is not one of the others in this lobby."))
