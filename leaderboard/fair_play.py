"""Which wins are beyond human play. docs/leaderboards.md explains the limits to players."""

from collections.abc import Iterable
from itertools import pairwise
from statistics import fmean, pstdev

from games.engine import Action
from leaderboard.models import HoldReason

# About 60% of the world records. Field has none, and is a little more work than Medium.
LEAST_MS = {"easy": 300, "medium": 4_000, "hard": 16_000, "field": 4_000}
# Over a whole game, the best recorded players reach 9 3BV and 7 moves a second.
MOST_BBBV_PER_SECOND = 15
MOST_MOVES_PER_SECOND = 12
RUSHED_MS = 1000 / MOST_MOVES_PER_SECOND
# Moves made during an outage arrive together, so only a burst that is most of the game, or longer
# than anyone plays without seeing new numbers, counts against a win.
RUSHED_SHARE = 0.75
LONGEST_BURST = 80
FEWEST_GAPS_FOR_RHYTHM = 20
# The standard deviation of the gaps over their mean. The steadiest recorded player has 0.22.
LEAST_VARIATION = 0.08


def judge(level: str, bbbv: int, moves: Iterable[tuple[str, int]]) -> HoldReason | None:
    """Why to hold the win that these (action, ms) moves made, if at all."""
    # The clock stands at 0 for the first reveal, and for any flags before it.
    timed = [(Action.REVEAL.value, 0), *((action, ms) for action, ms in moves if ms)]
    time_ms = timed[-1][1]
    if time_ms < LEAST_MS.get(level, 0):
        return HoldReason.TIME
    if bbbv * 1000 > MOST_BBBV_PER_SECOND * time_ms or _is_rushed(timed):
        return HoldReason.RATE
    if _is_metronomic([later - ms for (_, ms), (_, later) in pairwise(timed)]):
        return HoldReason.RHYTHM
    return None


def _is_rushed(timed: list[tuple[str, int]]) -> bool:
    """Flags are left out: slow ones must not cover for the moves that clear the board."""
    gaps = [later - ms for (_, ms), (action, later) in pairwise(timed) if action != Action.FLAG]
    if gaps and sum(gap < RUSHED_MS for gap in gaps) >= RUSHED_SHARE * len(gaps):
        return True
    times = [ms for action, ms in timed if action != Action.FLAG]
    spans = (last - first for first, last in zip(times, times[LONGEST_BURST:], strict=False))
    return any(span < LONGEST_BURST * RUSHED_MS for span in spans)


def _is_metronomic(gaps: list[int]) -> bool:
    if len(gaps) < FEWEST_GAPS_FOR_RHYTHM:
        return False
    # Without the longest and shortest tenth, so that a few waits do not pass for a hand.
    tenth = len(gaps) // 10
    usual = sorted(gaps)[tenth:-tenth]
    return pstdev(usual) < LEAST_VARIATION * fmean(usual)
