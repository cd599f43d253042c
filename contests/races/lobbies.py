"""A race before its start: who is there, and who is its host."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from datetime import datetime

from django.db import transaction
from django.utils.translation import gettext as _

from accounts.models import Player
from contests import limits
from contests.races.models import Phase, Race
from contests.rooms import changes, members
from contests.rooms.models import Member, RoomKind
from games.refusals import Refusal


def create(
    player: Player, level: str, now: datetime, *, is_public: bool = False, is_quick: bool = False
) -> Race:
    if level not in limits.RACE_TIME:
        raise Refusal("level", _("Pick Easy, Medium, Hard or Field for a race."))
    with transaction.atomic():
        text = _("The limit is %(most)d new races in %(minutes)d minutes. Please wait a little.")
        changes.check_rate(player, Race.objects.all(), now, text)
        race = Race(
            kind=RoomKind.OPEN_RACE if is_public else RoomKind.RACE,
            level=level,
            is_quick=is_quick,
            creator=player,
            created_at=now,
            lobby_expires_at=now + limits.EMPTY_LOBBY_TIME,
        )
        changes.save(race, now)
        members.add(race, player, now)
    return race


def present_in(race: Race, now: datetime) -> list[Member]:
    return [member for member in members.listed(race) if not member.is_away(now)]


def host_among(listed: list[Member], now: datetime) -> Member | None:
    """The first to have joined who is not away. Nothing is stored, so no host can go missing."""
    host = min(listed, key=lambda member: member.is_away(now), default=None)
    return None if host is None or host.room.is_public else host


def join(race: Race, player: Player, now: datetime) -> None:
    with changing(race, now):
        if members.already_in(race, player):
            race.members.filter(player=player).update(seen_at=now)
        else:
            members.add(race, player, now)


def leave(race: Race, player: Player, now: datetime) -> None:
    with changing(race, now):
        race.members.filter(player=player, removed_at=None).delete()


def step_away(race: Race, player: Player, now: datetime) -> None:
    """The player goes on waiting, but is asked before a race starts with them."""
    with changing(race, now):
        race.members.filter(player=player).update(seen_at=now - race.rules.away_after)


def set_removed(
    race: Race, host: Player, member_id: int | None, is_removed: bool, now: datetime
) -> None:
    with changing(race, now):
        member = _other_member(race, host, member_id, now)
        # One who is away may be the first host, off to send the link, and is free to come back.
        members.set_removed(member, is_removed, now, may_return=member.is_away(now))


def show_boards(race: Race, host: Player, is_shown: bool, now: datetime) -> None:
    """Only in the lobby, so that everyone races on the terms that they were told."""
    with changing(race, now):
        members_for_host(race, host, now)
        race.shows_boards = is_shown


def report_presence(race: Race, player: Player, now: datetime, *, is_idle: bool = False) -> None:
    """A player's open page keeps the lobby from expiring, and them present unless it is idle."""
    # A page also reports when it loads, and a player may have several: not each needs a write.
    due = race.members.taking_part().filter(seen_at__lte=now - limits.PRESENCE_EVERY / 2)
    if race.phase(now) is Phase.LOBBY and (own := due.filter(player=player).first()):
        with suppress(Refusal), changing(race, now):
            if not is_idle:
                race.members.filter(pk=own.pk).update(seen_at=now)


def members_for_host(race: Race, player: Player, now: datetime) -> list[Member]:
    """The lobby's players, if `player` is their host."""
    listed = members.listed(race)
    for member in listed:
        if member.player == player:
            member.seen_at = now
    host = host_among(listed, now)
    if host is None or host.player != player:
        raise Refusal("not-host", _("Only the host can do that."))
    return listed


def check_open(race: Race, now: datetime) -> None:
    if (phase := race.phase(now)) is not Phase.LOBBY:
        texts = {
            Phase.RUNNING: _("This race has already started."),
            Phase.OVER: _("This race is over."),
            Phase.EXPIRED: _("This lobby has expired."),
        }
        raise Refusal(phase, texts[phase])


@contextmanager
def changing(race: Race, now: datetime) -> Iterator[None]:
    """Any change keeps the lobby open, and an open race is due to start while enough are there."""
    with changes.changing(race, now):
        check_open(race, now)
        yield
        race.lobby_expires_at = now + limits.EMPTY_LOBBY_TIME
        if race.is_public:
            has_enough = len(present_in(race, now)) >= limits.FEWEST_RACERS
            race.due_at = (race.due_at or now + limits.PUBLIC_START_AFTER) if has_enough else None


def _other_member(race: Race, host: Player, member_id: int | None, now: datetime) -> Member:
    members_for_host(race, host, now)
    for member in members.listed(race, with_removed=True):
        if member.pk == member_id and member.player != host:
            return member
    raise Refusal("no-member", _("That player is not one of the others in this lobby."))
