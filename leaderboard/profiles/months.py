"""This month's wins on a level beside last month's. Months are UTC's, as the rankings' days are."""

from datetime import UTC, datetime, timedelta
from statistics import median
from typing import NamedTuple

from leaderboard.models import Tally
from leaderboard.profiles import wins

# A month's figures are those of its latest wins.
MOST_WINS = 1000


class Month(NamedTuple):
    start: datetime
    wins: int
    has_more: bool
    # Medians, or None for a month without a win.
    time_ms: int | None
    rate: float | None


class Comparison(NamedTuple):
    last: Month
    this: Month

    @property
    def change(self) -> int | None:
        """Of the median time, in percent. Below zero is faster."""
        if not self.last.time_ms or self.this.time_ms is None:
            return None
        return round(100 * (self.this.time_ms / self.last.time_ms - 1))

    @property
    def percent(self) -> int:
        return abs(self.change or 0)


def compare(tally: Tally, now: datetime) -> Comparison | None:
    """None if neither month has a win."""
    this = _start_of_month(now)
    last, following = (_start_of_month(this + timedelta(days)) for days in (-1, 31))
    months = Comparison(_month(tally, last, this), _month(tally, this, following))
    return months if months.last.wins or months.this.wins else None


def _month(tally: Tally, start: datetime, end: datetime) -> Month:
    found = wins.figures_within(tally, start, end, MOST_WINS + 1)
    if not (rows := found[:MOST_WINS]):
        return Month(start, 0, False, None, None)
    times, rates = zip(*rows, strict=True)
    return Month(start, len(rows), len(found) > MOST_WINS, round(median(times)), median(rates))


def _start_of_month(moment: datetime) -> datetime:
    day = moment.astimezone(UTC)
    return datetime(day.year, day.month, 1, tzinfo=UTC)
