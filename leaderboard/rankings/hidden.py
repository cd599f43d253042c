"""The kinds of ranking that a host has hidden. The site's own package tells each process.

They are still kept up, so they come back whole.
"""

from collections.abc import Iterable

from django.db.models import TextChoices
from django.utils.translation import gettext_lazy as _

from leaderboard.rankings.ranking import Ranking


class Kind(TextChoices):
    """A period, a measure or a level has the value that it has in a ranking."""

    TODAY = "today", _("Today")
    WEEK = "week", _("This week")
    FLAGLESS = "flagless", _("No flags")
    RATE = "rate", _("3BV/s")
    EFFICIENCY = "efficiency", _("Efficiency")
    OVERALL = "overall", _("Overall")
    RATINGS = "ratings", _("Ratings")


_hidden: frozenset[str] = frozenset()


def has(kind: str) -> bool:
    return kind in _hidden


def covers(ranking: Ranking) -> bool:
    flags = [Kind.FLAGLESS] if ranking.flagless else []
    return any(map(has, [ranking.level, ranking.period, ranking.by, *flags]))


def use(kinds: Iterable[str]) -> None:
    global _hidden
    _hidden = frozenset(kinds)
