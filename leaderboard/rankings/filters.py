"""Choosing a ranking by its address. What is unknown or hidden falls back to the usual choice."""

import re
from dataclasses import replace
from datetime import date
from typing import Any, NamedTuple, TypeVar

from django.db.models import TextChoices
from django.http import QueryDict
from django.utils import timezone
from django.utils.dateparse import parse_date
from django.utils.http import urlencode
from django.utils.translation import gettext as _

from accounts import pasted
from games.engine import LEVELS
from games.models import LevelName, Mode
from leaderboard.rankings import hidden
from leaderboard.rankings.among import Among
from leaderboard.rankings.measures import Measure
from leaderboard.rankings.ranking import OVERALL, Period, Ranking

Choice = TypeVar("Choice", bound=TextChoices)


class Tab(NamedTuple):
    """A link of templates/leaderboard/tabs.html."""

    label: str
    url: str
    is_current: bool


def asked_level(query: QueryDict) -> LevelName:
    return choose(query.get("level", ""), LevelName.EASY)


def asked_mode(query: QueryDict) -> Mode:
    return choose(query.get("mode", ""), Mode.CLASSIC)


def asked_ranking(query: QueryDict, among: Among | None = None) -> Ranking:
    asked, level = query.get("level", ""), asked_level(query)
    is_overall = _plain(asked) in (OVERALL.value, _plain(str(OVERALL.label)))
    is_overall = is_overall and not hidden.has(OVERALL)
    is_flagless = _plain(query.get("flagless", "")) in ("1", "true", "yes", "on")
    by = choose(query.get("by", ""), Measure.TIME)
    day = _asked_day(query)
    period = choose(query.get("period", ""), Period.TODAY if day else Period.ALL)
    period = Period.ALL if hidden.has(period) else period
    start = period.first_day(day) if day else date.max
    return Ranking(
        OVERALL if is_overall else LevelName.EASY if level is LevelName.CUSTOM else level,
        asked_mode(query),
        period,
        flagless=is_flagless and not hidden.has(hidden.Kind.FLAGLESS),
        by=Measure.TIME if is_overall or hidden.has(by) else by,
        past=start if start < period.start(timezone.now()) else None,
        among=among,
    )


def asked_player_id(query: QueryDict) -> int | None:
    digits = re.fullmatch(r"[0-9]{1,18}", query.get("player", ""))
    return int(digits[0]) if digits else None


def tabs_of(shown: Ranking, searched: str) -> dict[str, list[Tab]]:
    """For each filter, links that change it and keep the others and the search.

    Overall is by time alone. A filter that leaves no choice has no links.
    """
    search = f"&{urlencode({'name': searched})}" if searched else ""

    def tab(label: object, **change: Any) -> Tab | None:
        ranking = replace(shown, **change)
        if hidden.covers(ranking):
            return None
        return Tab(str(label), ranking.url + search, ranking == shown)

    levels = [tab(level.label, level=level) for level in map(LevelName, LEVELS)]
    filters = {
        "level": [*levels, tab(OVERALL.label, level=OVERALL, by=Measure.TIME)],
        "by": [] if shown.parts else [tab(by.label, by=by) for by in Measure],
        "mode": [tab(mode.label, mode=mode) for mode in Mode],
        "period": [tab(period.label, period=period, past=None) for period in Period],
        "flags": [tab(_("All games"), flagless=False), tab(_("No flags"), flagless=True)],
    }
    offered = {name: [each for each in tabs if each] for name, tabs in filters.items()}
    return {name: tabs if len(tabs) > 1 else [] for name, tabs in offered.items()}


def choose(asked: str, usual: Choice) -> Choice:
    """By value or by label, so that "No guess" and "this-week" work too."""
    names = {_plain(name): each for each in type(usual) for name in (str(each.label), each.value)}
    return names.get(_plain(asked), usual)


def _asked_day(query: QueryDict) -> date | None:
    try:
        return parse_date(pasted.unwrapped(query.get("date", "")))
    except ValueError:
        return None


def _plain(text: str) -> str:
    return re.sub(r"[\s_-]", "", text).lower()
