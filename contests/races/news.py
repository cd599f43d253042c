"""The live topics of a race's lobby or standings, and of the open races.

They follow signals, so that no route to a change can forget them.
"""

from functools import lru_cache
from typing import Any

from django.db import transaction
from django.db.models.signals import post_save, pre_delete
from django.dispatch import receiver
from django.template.loader import render_to_string
from django.utils import timezone

from accounts.models import Player
from accounts.signals import player_changed
from contests import limits
from contests.models import Phase, Race
from contests.races import banner, lobbies, quick, running, standings
from contests.races.signals import round_changed
from games.models import MILLISECOND, Game, Kind, State
from games.signals import contest_progressed, game_finished
from leaderboard.models import Score
from leaderboard.signals import score_changed
from live.publishing import refresh_after_commit

RACE, RACES = "race", "races"
OPEN_RACES = f"{RACES}.open"


def race_topic(code: str) -> str:
    return f"{RACE}.{code}"


def race_snapshot(code: str) -> str | None:
    now = timezone.now()
    if (race := running.find(code, now)) is None:
        return None
    phase = race.phase(now)
    if phase in (Phase.RUNNING, Phase.OVER):
        runs = standings.runs(race, now)
        is_awaited = phase is Phase.RUNNING and any(run.status != State.PLAYING for run in runs)
        context = {
            "rematch": running.rematch_of(race, now),
            "phase": phase,
            "rows": standings.rows(runs, phase),
            "winners": [run.name for run in runs if run.rank == 1 and run.status == State.WON],
            "early_ms": is_awaited and (race.closes_at - running.ends_at(race)) // MILLISECOND,
        }
        return render_to_string("contests/standings.html#list", context)
    listed = lobbies.racers_in(race, with_removed=True) if phase is Phase.LOBBY else []
    racers = [racer for racer in listed if not racer.is_removed]
    lobby = {
        "race": race,
        "phase": phase,
        "listed": [(racer, racer.is_away(now)) for racer in listed],
        "racers": racers,
        "host": lobbies.host_among(racers, now),
        "fewest": limits.FEWEST_RACERS,
        "most": limits.MOST_RACERS,
    }
    return render_to_string("contests/lobby.html", lobby)


def open_races_snapshot(which: str) -> str | None:
    if which != "open":
        return None
    waiting = quick.waiting(timezone.now()).items()
    with_room = [(race, players) for race, players in waiting if len(players) < limits.MOST_RACERS]
    return render_to_string(
        "contests/open_races.html", {"races": with_room[: limits.PUBLIC_RACES_LISTED]}
    )


@receiver(contest_progressed)
def follow_progress(game: Game, **_: Any) -> None:
    if game.kind == Kind.RACE and (codes := _race_codes(game.public_id)):
        _refresh_race(*codes)


@receiver(game_finished)
def follow_result(game: Game, **_: Any) -> None:
    if game.kind == Kind.RACE and (codes := _race_codes(game.public_id)):
        # It may have been the last run, and nobody need be watching.
        transaction.on_commit(lambda: _end_if_due(codes[0]), robust=True)
        refresh_after_commit(banner.topic(game.player_id))
    follow_progress(game)


@receiver(score_changed)
def follow_score(score: Score, **_: Any) -> None:
    if not score.ranked:
        follow_progress(score.game)


@receiver(post_save, sender=Race)
def follow_race(instance: Race, created: bool, raw: bool, **_: Any) -> None:
    if raw:
        return
    if not created:
        _refresh_race(instance.code, instance.party_code)
    if instance.is_public:
        refresh_after_commit(OPEN_RACES)
    if instance.starts_at and not instance.is_over:
        for player_id in instance.racers.values_list("player_id", flat=True):
            refresh_after_commit(banner.topic(player_id))


@receiver(player_changed)
def follow_player(player: Player, **_: Any) -> None:
    """Pages of older races catch up within seconds, when `live` reads their topics again."""
    now = timezone.now()
    racers = player.racers.filter(race__closes_at__gt=now)
    for codes in racers.values_list("race__code", "race__party_code"):
        _refresh_race(*codes)
    if Race.objects.public_lobbies(now).filter(racers__player=player).exists():
        refresh_after_commit(OPEN_RACES)


@receiver(pre_delete, sender=Player)
def follow_deleted_player(instance: Player, **_: Any) -> None:
    follow_player(instance)


def _refresh_race(code: str, party_code: str) -> None:
    if party_code:
        round_changed.send(Race, party_code=party_code)
    else:
        refresh_after_commit(race_topic(code))


def _end_if_due(code: str) -> None:
    for race in Race.objects.filter(code=code, is_over=False):
        running.end_if_due(race, timezone.now())


# A game never changes its race, so only its first move pays for the query.
@lru_cache(maxsize=4096)
def _race_codes(game_id: str) -> tuple[str, str] | None:
    races = Race.objects.filter(racers__game__public_id=game_id)
    return races.values_list("code", "party_code").first()
