"""The live lists of races: one race's lobby or standings, and the open races."""

from datetime import datetime

from django.template.loader import render_to_string
from django.utils import timezone

from contests import limits
from contests.races import lobbies, quick, starting
from contests.races.models import Phase, Race
from contests.rooms import lobby, members, rounds, standings
from contests.rooms.models import Round
from games.models import State


def race_snapshot(code: str) -> str | None:
    if (race := Race.objects.find(code)) is None:
        return None
    now, played = timezone.now(), race.latest_round
    return _standings(race, played, now) if played else _lobby(race, now)


def open_races_snapshot(which: str) -> str | None:
    if which != "open":
        return None
    waiting = quick.waiting(timezone.now()).items()
    with_space = [
        (race, players) for race, players in waiting if len(players) < limits.MOST_MEMBERS
    ]
    return render_to_string(
        "contests/races/open_races.html", {"races": with_space[: limits.PUBLIC_RACES_LISTED]}
    )


def _standings(race: Race, played: Round, now: datetime) -> str:
    runs = standings.of(played)
    return standings.render(
        played,
        runs,
        "contests/races/standings.html",
        race=race,
        rematch=starting.rematch_of(race, now),
        phase=race.phase(now),
        winners=[run.name for run in runs if run.place == 1 and run.status == State.WON],
        early_ms=rounds.early_ms(played, runs),
    )


def _lobby(race: Race, now: datetime) -> str:
    phase = race.phase(now)
    listed = members.listed(race, with_removed=True) if phase is Phase.LOBBY else []
    racers = [member for member in listed if not member.is_removed]
    host = lobbies.host_among(racers, now)
    return lobby.render(
        listed,
        host.player_id if host else None,
        "contests/races/lobby.html",
        race=race,
        phase=phase,
        away={racer for racer in racers if racer.is_away(now)},
        called=quick.called_back(race, racers, now),
        fewest=limits.FEWEST_RACERS,
    )
