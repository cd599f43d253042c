"""A case's plots of each move's time against its distance.

Places are percentages, so that a plot fills any width while its text keeps its size. Both scales
are logarithmic and fixed, so that plots can be compared by eye.
"""

import math
from itertools import groupby, pairwise
from statistics import median
from typing import NamedTuple

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from games.models import Game
from leaderboard.fair_play import evidence
from leaderboard.fair_play.evidence import Evidence, Gap

_TILES, _MS = (1, 2, 4, 8, 16, 32), (10, 100, 1000, 10_000)
_MOST_DOTS = 400
_FEWEST_FOR_A_MEDIAN = 3

Point = tuple[str, str]


class Plot(NamedTuple):
    title: str
    evidence: Evidence
    dots: list[Point]
    # The median time at each distance, as the ends of each straight piece.
    median_line: list[tuple[Point, Point]]
    # (place, label)
    x_ticks: list[tuple[str, int]]
    y_ticks: list[tuple[str, float]]


def plots_of(game: Game) -> list[Plot]:
    own, earlier = evidence.of_game(game), evidence.of_earlier_wins(game)
    plots = [_plot(_("This game"), own)]
    if earlier:
        title = ngettext(
            "With the %(count)d win before it", "With the %(count)d wins before it", len(earlier)
        )
        plots.append(_plot(title % {"count": len(earlier)}, evidence.combine([own, *earlier])))
    return plots


def _plot(title: str, found: Evidence) -> Plot:
    groups = (list(group) for _tick, group in groupby(sorted(found.gaps), _nearest_tick))
    medians = [
        (_x(median(gap.tiles for gap in group)), _y(median(gap.ms for gap in group)))
        for group in groups
        if len(group) >= _FEWEST_FOR_A_MEDIAN
    ]
    return Plot(
        title,
        found,
        dots=[
            (_x(tiles), _y(ms)) for tiles, ms in found.gaps[:: len(found.gaps) // _MOST_DOTS + 1]
        ],
        median_line=list(pairwise(medians)),
        x_ticks=[(_x(tiles), tiles) for tiles in _TILES],
        y_ticks=[(_y(ms), ms / 1000) for ms in _MS],
    )


def _nearest_tick(gap: Gap) -> int:
    return round(math.log2(max(gap.tiles, 1)))


def _x(tiles: float) -> str:
    return f"{_share(tiles, _TILES):.1%}"


def _y(ms: float) -> str:
    return f"{1 - _share(ms, _MS):.1%}"


def _share(value: float, ticks: tuple[int, ...]) -> float:
    """What lies beyond the scale is drawn at its end."""
    least, most = ticks[0], ticks[-1]
    return math.log(min(max(value, least), most) / least, most / least)
