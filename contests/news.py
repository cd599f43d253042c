"""The live topics: a day's ranking, and a race's lobby or standings. Anyone may read them."""

from datetime import date
from functools import lru_cache

from django.db import transaction
from django.template.loader import render_to_string
from django.utils import timezone
from django.utils.safestring import mark_safe
from django.utils.translation import get_language

from contests import limits
from contests.daily import attempts, ranking
from contests.models import Phase, day_of
from contests.races import lobbies, running, standings
from live import publishing

DAILY, RACE = "daily", "race"


def daily_topic(day: date) -> str:
    return f"{DAILY}.{day.isoformat()}"


def race_topic(code: str) -> str:
    return f"{RACE}.{code}"


def daily_snapshot(named_day: str) -> str | None:
    now = timezone.now()
    if (day := attempts.read_day(named_day, now)) is None:
        return None
    context = ranking.context(day, is_over=attempts.end_if_due(day, now))
    return render_to_string("contests/day_ranking.html#list", context | {"today": day_of(now)})


def race_snapshot(code: str) -> str | None:
    now = timezone.now()
    if (race := running.find(code, now)) is None:
        return None
    phase = race.phase(now)
    if phase in (Phase.RUNNING, Phase.OVER):
        language = get_language()
        rows = "".join(_row(run, phase, language) for run in standings.runs(race, now))
        context = {
            "rematch": running.rematch_of(race, now),
            "phase": phase,
            "rows": mark_safe(rows),
        }
        return render_to_string("contests/standings.html#list", context)
    racers = lobbies.racers_in(race) if phase is Phase.LOBBY else []
    lobby = {
        "phase": phase,
        "racers": [(racer, racer.is_away(now)) for racer in racers],
        "host": lobbies.host_among(racers, now),
        "fewest": limits.FEWEST_RACERS,
        "most": limits.MOST_RACERS,
    }
    return render_to_string("contests/lobby.html", lobby)


def refresh_after_commit(topic: str) -> None:
    transaction.on_commit(lambda: publishing.refresh(topic))


# Rendering is most of the cost of a race's progress, and most rows have not changed.
@lru_cache(maxsize=2048)
def _row(run: standings.Run, phase: Phase, language: str) -> str:
    return render_to_string("contests/standings.html#run", {"run": run, "phase": phase})
