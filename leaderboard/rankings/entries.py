"""The lines of a ranking."""

from datetime import datetime
from typing import NamedTuple

from django.template.defaultfilters import floatformat
from django.utils.formats import number_format

from games.analysis.wording import whole_percent
from games.models import LevelName
from games.render.times import plain_seconds
from leaderboard.rankings.measures import Measure

_UNITS = {Measure.TIME: " s", Measure.RATE: " 3BV/s", Measure.EFFICIENCY: "%"}


class Part(NamedTuple):
    """One of the times that Overall adds up."""

    level: LevelName
    time_ms: int
    public_id: str


class Entry(NamedTuple):
    """A line of a ranking, as templates/leaderboard/rankings/entry.html shows it."""

    rank: int
    player_id: int
    name: str
    time_ms: int
    achieved_at: datetime
    # Overall has parts in place of these three.
    public_id: str = ""
    bbbv: int = 0
    clicks: int = 0
    by: Measure = Measure.TIME
    parts: tuple[Part, ...] = ()

    @property
    def rate(self) -> float | None:
        return 1000 * self.bbbv / self.time_ms if self.bbbv and self.time_ms else None

    @property
    def value(self) -> str:
        """The figure that it is ranked by, for scripts: it has a point in every language."""
        if self.by is Measure.TIME:
            return plain_seconds(self.time_ms)
        if self.by is Measure.RATE:
            return floatformat(self.rate, "2u")
        return str(whole_percent(self.bbbv / self.clicks))

    @property
    def figure(self) -> str:
        return number_format(self.value) + _UNITS[self.by]
