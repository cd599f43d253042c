"""What a race is to whoever looks at it: their buttons, and their place."""

from datetime import datetime
from typing import Any

from accounts.models import Player
from contests import limits
from contests.races import boards, lobbies, quick
from contests.races.models import Phase, Race
from contests.rooms import members, rounds, standings
from contests.rooms.models import Member
from games.models import MILLISECOND


def role_context(race: Race, player: Player | None, now: datetime) -> dict[str, Any]:
    return {
        "race": race,
        "phase": race.phase(now),
        "role": _role(race, player, now),
        "empty_minutes": limits.minutes(limits.EMPTY_LOBBY_TIME),
        "presence_seconds": limits.PRESENCE_EVERY.seconds,
        "offer_seconds": limits.RECORDING_OFFER_AFTER.seconds,
        "due_ms": ((race.due_at or now) - now) // MILLISECOND,
    }


def place_context(race: Race, player: Player, now: datetime) -> dict[str, Any]:
    runs = standings.of(race.latest_round) if race.latest_round else []
    return {
        "race": race,
        "phase": race.phase(now),
        "own_run": next((run for run in runs if run.player_id == player.pk), None),
        # A player who has left the site since the end keeps their place.
        "racers": max([len(runs), *(run.place or 0 for run in runs)]),
        **boards.context_for(race, player.pk, now),
    }


def _role(race: Race, player: Player | None, now: datetime) -> str:
    if race.phase(now) is not Phase.LOBBY:
        game = rounds.game_of(race, player.pk if player else None)
        return "watcher" if game is None else "racing" if game.is_in_progress else "done"
    if player is None:
        return "visitor"
    racers = members.listed(race)
    if own := next((racer for racer in racers if racer.player == player), None):
        if race.is_public:
            return _role_in_public(race, own, racers, now)
        return "host" if own == lobbies.host_among(racers, now) else "ready"
    if race.members.filter(player=player, removed_at__isnull=False, may_return=False).exists():
        return "removed"
    return "too-late" if len(racers) >= limits.MOST_MEMBERS else "invited"


def _role_in_public(race: Race, own: Member, racers: list[Member], now: datetime) -> str:
    if own in (called := quick.called_back(race, racers, now)):
        return "called"
    return "starting" if race.due_at else "calling" if called else "alone"
