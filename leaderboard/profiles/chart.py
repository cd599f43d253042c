"""Where the marks of a chart of wins over dates go.

Places are percentages, so that the chart fills any width while its text keeps its size.
"""

from collections.abc import Sequence
from datetime import datetime, timedelta
from itertools import count, pairwise
from statistics import median, median_high, median_low
from typing import NamedTuple

# A win this many times slower than the usual one would flatten the others, so it lies on the edge.
FAR = 3
_MOST_STEPS = 4
# The rolling median is that of the latest dots, and begins once there are a few.
MEDIAN_OF, _MEDIAN_FROM = 15, 5

Point = tuple[str, str]


class Mark(NamedTuple):
    at: datetime
    value: float
    # Of the game whose replay its dot opens.
    public_id: str = ""
    is_in_median: bool = False


class Dot(NamedTuple):
    x: str
    y: str
    at: datetime
    value: float
    is_off_scale: bool
    public_id: str


class Chart(NamedTuple):
    dots: list[Dot]
    # The best so far, as the ends of each straight piece.
    best_line: list[tuple[Point, Point]]
    # The corners of the rolling median, as a polyline's points on a square of 100.
    median_line: str
    # (y, value)
    ticks: list[tuple[str, float]]
    # Evenly spread, and the style of sweeper_site.dates that tells them apart.
    dates: list[datetime]
    date_style: str
    best: float

    @property
    def has_off_scale(self) -> bool:
        return any(dot.is_off_scale for dot in self.dots)


def draw(marks: Sequence[Mark], more_is_better: bool) -> Chart:
    """`marks` are oldest first, and at least one."""
    first, last, best = marks[0].at, marks[-1].at, marks[0].value
    medians = _rolling_median([mark for mark in marks if mark.is_in_median])
    near = _not_far([mark.value for mark in marks], more_is_better)
    # A beginner's first months are far from today's wins, and still belong on the scale.
    ticks = _round_numbers([*near, *(value for _, value in medians)])
    low, high = ticks[0], ticks[-1]

    def x(moment: datetime) -> str:
        return f"{(moment - first) / (last - first):.2%}" if last > first else "50%"

    def y(value: float) -> str:
        return f"{(high - min(max(value, low), high)) / (high - low):.2%}"

    corners = [(x(first), y(best))]
    for moment, value, *_ in marks:
        if value > best if more_is_better else value < best:
            corners += [(x(moment), y(best)), (x(moment), y(value))]
            best = value
    return Chart(
        dots=[
            Dot(x(at), y(value), at, value, not low <= value <= high, public_id)
            for at, value, public_id, _ in marks
        ],
        median_line=" ".join(f"{x(at)},{y(value)}" for at, value in medians).replace("%", ""),
        best_line=list(pairwise([*corners, (x(last), y(best))])),
        ticks=[(y(tick), tick) for tick in ticks],
        dates=sorted({first, last}),
        date_style="short" if last - first < timedelta(days=3) else "date",
        best=best,
    )


def _rolling_median(marks: list[Mark]) -> list[tuple[datetime, float]]:
    values = [mark.value for mark in marks]
    return [
        (marks[end - 1].at, median(values[max(end - MEDIAN_OF, 0) : end]))
        for end in range(_MEDIAN_FROM, len(marks) + 1)
    ]


def _not_far(values: list[float], more_is_better: bool) -> list[float]:
    """Of two middle values the better is the usual one, so that one of two wins can be far."""
    if more_is_better:
        least = median_high(values) / FAR
        return [value for value in values if value >= least]
    most = median_low(values) * FAR
    return [value for value in values if value <= most]


def _round_numbers(values: list[float]) -> list[float]:
    """A few evenly spaced ones, from at most the least to above the most. They are whole tenths."""
    least, most = int(min(values) * 10), int(max(values) * 10)
    steps = (digit * 10**power for power in count() for digit in (1, 2, 5))
    step = next(step for step in steps if most - least <= _MOST_STEPS * step)
    return [tenths / 10 for tenths in range(least // step * step, most + step + 1, step)]
