"""Where the marks of a chart of times over dates go.

Places are percentages, so that the chart fills any width while its text keeps its size.
"""

from collections.abc import Sequence
from datetime import datetime, timedelta
from itertools import count, pairwise
from typing import NamedTuple

from django.utils.dateformat import format as format_date

from games.render.times import seconds

_MOST_TIME_STEPS = 4

Point = tuple[str, str]


class Chart(NamedTuple):
    # (x, y, label)
    dots: list[tuple[str, str, str]]
    # The best time so far, as the ends of each straight piece.
    record_line: list[tuple[Point, Point]]
    # (y, label)
    time_ticks: list[tuple[str, str]]
    # (x, text anchor, label)
    date_ticks: list[tuple[str, str, str]]
    fastest_ms: int
    slowest_ms: int


def draw(wins: Sequence[tuple[datetime, int]]) -> Chart:
    """`wins` are (date, milliseconds), oldest first, and at least one."""
    first, last = wins[0][0], wins[-1][0]
    fastest, slowest = min(ms for _, ms in wins), max(ms for _, ms in wins)
    ticks = _round_seconds(fastest, slowest)

    def x(moment: datetime) -> str:
        return f"{(moment - first) / (last - first):.2%}" if last > first else "50%"

    def y(ms: int) -> str:
        return f"{(ticks[-1] - ms / 1000) / (ticks[-1] - ticks[0]):.2%}"

    record, corners = wins[0][1], [(x(first), y(wins[0][1]))]
    for moment, ms in wins:
        if ms < record:
            corners += [(x(moment), y(record)), (x(moment), y(ms))]
            record = ms
    return Chart(
        dots=[(x(at), y(ms), f"{seconds(ms)} s, {at:%Y-%m-%d %H:%M}") for at, ms in wins],
        record_line=list(pairwise([*corners, (x(last), y(record))])),
        time_ticks=[(y(tick * 1000), f"{tick} s") for tick in ticks],
        date_ticks=_date_ticks(first, last),
        fastest_ms=fastest,
        slowest_ms=slowest,
    )


def _round_seconds(least_ms: int, most_ms: int) -> range:
    """A few evenly spaced round numbers, from at most the least to above the most."""
    steps = (digit * 10**power for power in count() for digit in (1, 2, 5))
    step = next(step for step in steps if most_ms - least_ms <= _MOST_TIME_STEPS * step * 1000)
    return range(least_ms // 1000 // step * step, (most_ms // 1000 // step + 2) * step, step)


def _date_ticks(first: datetime, last: datetime) -> list[tuple[str, str, str]]:
    style = "j M, H:i" if last - first < timedelta(days=3) else "j M Y"
    middle = ("50%", "middle", format_date(first + (last - first) / 2, style))
    if first == last:
        return [middle]
    return [
        ("0%", "start", format_date(first, style)),
        middle,
        ("100%", "end", format_date(last, style)),
    ]
