"""Which wins are beyond human play. docs/leaderboards.md explains the limits."""

from collections.abc import Sequence
from itertools import compress, pairwise
from operator import itemgetter
from statistics import fmean

from games.engine import Action, Minefield, changes
from leaderboard.fair_play.outages import BUNCHED_MS, Move, times_without_outage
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
SHORTEST_BURST, LONGEST_BURST = 8, 80
# An outage can keep back most of a game only if that is short.
MOST_MOVES_OF_A_SHORT_GAME = 150
FEWEST_GAPS_FOR_RHYTHM = 20
# The standard deviation of the gaps over their mean. The steadiest recorded player has 0.22.
LEAST_VARIATION = 0.08


def judge(level: str, minefield: Minefield, moves: Sequence[Move]) -> HoldReason | None:
    """Why to hold the win that these moves made, if at all."""
    # The clock stands at 0 for the first reveal, and for any flags before it.
    every = [0, *(ms for _, _, ms in moves if ms)]
    if every[-1] < LEAST_MS.get(level, 0):
        return HoldReason.TIME
    if minefield.bbbv * 1000 > MOST_BBBV_PER_SECOND * every[-1]:
        return HoldReason.RATE
    # Flags and clicks that change nothing cost a program nothing, so they must not cover for it.
    changing, flag = changing_moves(minefield, moves), Action.FLAG.value
    opening = [0, *(ms for action, _, ms in changing if ms and action != flag)]
    is_short = len(changing) <= MOST_MOVES_OF_A_SHORT_GAME
    if _is_rushed(opening) and (
        not is_short or _is_rushed(times_without_outage(minefield, changing))
    ):
        return HoldReason.RATE
    if _is_metronomic(every) or _is_metronomic(opening):
        return HoldReason.RHYTHM
    return None


def changing_moves(minefield: Minefield, moves: Sequence[Move]) -> list[Move]:
    return list(compress(moves, changes(minefield, map(itemgetter(0, 1), moves))))


def arrived_together(times: list[int]) -> bool:
    """Whether an outage would explain why a win with moves at these times is held."""
    gaps = _gaps(times)
    return 2 * sum(gap < BUNCHED_MS for gap in gaps) >= min(len(gaps), LONGEST_BURST)


def _gaps(times: list[int]) -> list[int]:
    return [later - earlier for earlier, later in pairwise(times)]


def _is_rushed(times: list[int]) -> bool:
    return _is_mostly_rushed(times) or _has_long_burst(times)


def _is_mostly_rushed(times: list[int]) -> bool:
    gaps = _gaps(times)
    return bool(gaps) and sum(gap < RUSHED_MS for gap in gaps) >= RUSHED_SHARE * len(gaps)


def _has_long_burst(times: list[int]) -> bool:
    """A shorter game is measured whole, but for one wait at its start or its end."""
    length = min(len(times) - 2, LONGEST_BURST)
    return length >= SHORTEST_BURST and any(
        last - first < length * RUSHED_MS
        for first, last in zip(times, times[length:], strict=False)
    )


def _is_metronomic(times: list[int]) -> bool:
    gaps = _gaps(times)
    # Moves with one time came in one request. Then the round trip set the beat, and not the player.
    if len(gaps) < FEWEST_GAPS_FOR_RHYTHM or 0 in gaps:
        return False
    # Without the longest and shortest tenth, so that a few waits do not pass for a hand.
    tenth = len(gaps) // 10
    usual = sorted(gaps)[tenth:-tenth]
    # Not `pstdev`, whose exact fractions are slow.
    mean = fmean(usual)
    is_steady = fmean([(gap - mean) ** 2 for gap in usual]) < (LEAST_VARIATION * mean) ** 2
    # The server takes a bunch at its own even pace.
    return is_steady and mean >= BUNCHED_MS
