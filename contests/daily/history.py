"""A player's past days: the streak, the calendar, and a result to share."""

import re
from calendar import Calendar
from datetime import date
from enum import StrEnum
from typing import Any, NamedTuple

from django.db.models import F
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from accounts import site_name
from contests.daily.models import DAY, Attempt, DailyBoard
from games.models import State
from games.render.times import seconds
from leaderboard.models import Standing

LISTED = 5


class Outcome(StrEnum):
    PLAYING = "playing"
    CLEARED = "cleared"
    # A win that waits for a moderator. It keeps a streak alive meanwhile.
    HELD = "held"
    MISSED = "missed"


Outcomes = dict[date, Outcome]


class Streak(NamedTuple):
    current: int
    longest: int
    cleared: int
    played: int


class Cell(NamedTuple):
    day: date
    has_board: bool
    outcome: Outcome | None


class Month(NamedTuple):
    first: date
    # None stands for a day of another month.
    weeks: list[list[Cell | None]]
    earlier: date | None
    later: date | None


def outcomes_of(player_id: int) -> Outcomes:
    attempts = Attempt.objects.filter(player_id=player_id)
    rows = attempts.values_list("board__day", "game__status", "game__score__standing")
    return {day: _outcome(status, standing) for day, status, standing in rows}


def latest_attempts(player_id: int) -> list[Any]:
    """The `day`, `time_ms` and `standing` of the last few that have ended."""
    ended = Attempt.objects.filter(player_id=player_id).exclude(game__status=State.PLAYING)
    shown = ended.values(
        day=F("board__day"), time_ms=F("game__time_ms"), standing=F("game__score__standing")
    )
    return list(shown.order_by("-board__day")[:LISTED])


def streak(outcomes: Outcomes, today: date) -> Streak:
    """Days cleared in a row. A day that can still be cleared does not break them."""
    runs: dict[date, int] = {}
    for day in sorted(outcomes):
        if outcomes[day] in (Outcome.CLEARED, Outcome.HELD):
            runs[day] = runs.get(day - DAY, 0) + 1
    last = today if today in outcomes else today - DAY
    if outcomes.get(last) is Outcome.PLAYING:
        last -= DAY
    return Streak(runs.get(last, 0), max(runs.values(), default=0), len(runs), len(outcomes))


def month(asked: str, usual: date, outcomes: Outcomes, today: date) -> Month:
    """The month that is `asked` for as YYYY-MM, or else that of `usual`, up to the present one."""
    named = re.fullmatch(r"\s*(2[0-9]{3})-(0?[1-9]|1[0-2])\s*", asked)
    first = min(date(int(named[1]), int(named[2]), 1) if named else usual, today).replace(day=1)
    weeks = Calendar().monthdatescalendar(first.year, first.month)
    boards = DailyBoard.objects.filter(day__range=(first, weeks[-1][-1]))
    played = {today, *boards.values_list("day", flat=True)}

    def cell(day: date) -> Cell | None:
        return Cell(day, day in played, outcomes.get(day)) if day.month == first.month else None

    following = (first + 31 * DAY).replace(day=1)
    return Month(
        first,
        [[cell(day) for day in week] for week in weeks],
        earlier=first - DAY if DailyBoard.objects.filter(day__lt=first).exists() else None,
        later=following if following <= today else None,
    )


def _outcome(status: str, standing: str | None) -> Outcome:
    if status == State.PLAYING:
        return Outcome.PLAYING
    if standing == Standing.HELD:
        return Outcome.HELD
    return Outcome.CLEARED if standing == Standing.COUNTED else Outcome.MISSED


def result_text(attempt: Attempt, streak: int, address: str) -> str:
    """A finished attempt in a few lines. Nothing in them depends on where the mines are."""
    results: dict[str, str] = {
        State.WON: _("Cleared in %(time)s s"),
        State.LOST: _("Hit a mine after %(time)s s"),
        State.EXPIRED: _("Ran out of time"),
    }
    unranked: dict[str, str] = {
        Standing.HELD: _("Finished in %(time)s s, held for review"),
        Standing.HIDDEN: _("Finished in %(time)s s, not ranked"),
    }
    game = attempt.game
    standing = game.score.standing if hasattr(game, "score") else ""
    lines = [
        _("%(site)s daily %(day)s")
        % {"site": site_name.get(), "day": attempt.board.day.isoformat()},
        unranked.get(standing, results[game.status]) % {"time": seconds(game.time_ms)},
    ]
    if streak > 1:
        text = ngettext("%(days)d day in a row", "%(days)d days in a row", streak)
        lines.append(text % {"days": streak})
    return "\n".join([*lines, address])
