"""Choosing a ranking by its address. Whatever is unknown in it falls back to the usual choice."""

import re
from typing import NamedTuple, TypeVar

from django.db.models import TextChoices
from django.http import QueryDict

from games.models import LevelName, Mode
from leaderboard.rankings import Period, Ranking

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


def asked_ranking(query: QueryDict) -> Ranking:
    level = asked_level(query)
    return Ranking(
        LevelName.EASY if level is LevelName.CUSTOM else level,
        asked_mode(query),
        choose(query.get("period", ""), Period.ALL),
        flagless=_plain(query.get("flagless", "")) in ("1", "true", "yes", "on"),
    )


def choose(asked: str, usual: Choice) -> Choice:
    """By value or by label, so that "No guess" and "this-week" work too."""
    names = {_plain(name): each for each in type(usual) for name in (str(each.label), each.value)}
    return names.get(_plain(asked), usual)


def _plain(text: str) -> str:
    return re.sub(r"[\s_-]", "", text).lower()
