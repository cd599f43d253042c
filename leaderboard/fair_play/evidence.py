"""Whether moves were timed like a hand's, which takes longer to go further.

docs/leaderboards.md gives the limits, and what they cannot catch.
"""

import math
from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Sequence
from itertools import accumulate, pairwise
from statistics import StatisticsError, correlation, fmean
from typing import NamedTuple

from django.db import connection

from accounts import plain_sql
from games import storage
from games.engine import Grid, Minefield
from games.models import Game
from leaderboard.fair_play.outages import BUNCHED_MS, Move
from leaderboard.fair_play.rules import changing_moves
from leaderboard.models import Score

# Recorded players have 0.45 to 0.70, and a solver with random waits about 0.
LEAST_CORRELATION = 0.15
FEWEST_GAPS, FEWEST_GAPS_OF_SEVERAL_GAMES = 59, 100
# A connection that delivers more moves than this together has spoilt the times of the rest too.
MOST_BUNCHED_SHARE = 0.1
# Moves with the very same time came in one message, as they do when each waits for a round trip.
# Then the round trip has timed many others as well.
MOST_SIMULTANEOUS_SHARE = 0.01
RECENT_WINS = 10
# Of a game, and of the earlier wins together. The winner's reply waits for this.
MOST_MOVES = 1500
_FEWEST_GAPS_FOR_A_FIGURE = 8
_EARLIER_WINS = f"""
    SELECT game.id, width, height, mines, move_count
    FROM {Score._meta.db_table} score JOIN {Game._meta.db_table} game ON game.id = score.game_id
    WHERE score.player_id = %s AND score.level = %s AND score.mode = %s AND score.ranked
    AND achieved_at < %s ORDER BY achieved_at DESC LIMIT {RECENT_WINS - 1}
"""


class Gap(NamedTuple):
    """From one move that changed the board to the next."""

    tiles: float
    ms: int


class Evidence(NamedTuple):
    gaps: list[Gap]
    # The rank correlation of the gaps' distances and times, if there are enough for one.
    correlation: float | None
    fewest_gaps: int = FEWEST_GAPS

    @property
    def verdict(self) -> str:
        if self.correlation is None or len(self.gaps) < self.fewest_gaps:
            return "too-few"
        if self._share_under(BUNCHED_MS) > MOST_BUNCHED_SHARE:
            return "bunched"
        if self.correlation >= LEAST_CORRELATION:
            return "like-a-hand"
        return "bunched" if self._share_under(1) > MOST_SIMULTANEOUS_SHARE else "unlike-a-hand"

    def _share_under(self, ms: int) -> float:
        return fmean(gap.ms < ms for gap in self.gaps)


def measure(minefield: Minefield, moves: Sequence[Move]) -> Evidence:
    changing = changing_moves(minefield, moves[:MOST_MOVES])
    gaps = [
        Gap(math.dist(minefield.grid.place(start), minefield.grid.place(end)), arrived - left)
        for (_, start, left), (_, end, arrived) in pairwise(changing)
        # The clock stands at 0 for the first reveal, and for any flags before it.
        if arrived
    ]
    if len(gaps) < _FEWEST_GAPS_FOR_A_FIGURE:
        return Evidence(gaps, None)
    try:
        return Evidence(gaps, correlation(*map(_ranks, zip(*gaps, strict=True))))
    except StatisticsError:
        # Every gap had the same distance, or the same time.
        return Evidence(gaps, None)


def combine(games: Iterable[Evidence]) -> Evidence:
    """Ranks stay within each game, so that a change of pace or level is no correlation."""
    found = [(game.gaps, game.correlation) for game in games if game.correlation is not None]
    weights = [len(gaps) for gaps, _ in found]
    mean = fmean([figure for _, figure in found], weights) if found else None
    return Evidence([gap for gaps, _ in found for gap in gaps], mean, FEWEST_GAPS_OF_SEVERAL_GAMES)


def of_game(game: Game) -> Evidence:
    moves = game.moves.order_by("number").values_list("action", "tile", "ms")
    return measure(Minefield(game.grid, game.mines), list(moves[:MOST_MOVES]))


def of_earlier_wins(game: Game) -> list[Evidence]:
    """The player's last wins on the game's level and mode. A contest's may be secret."""
    before = connection.ops.adapt_datetimefield_value(game.finished_at)
    latest = plain_sql.rows(_EARLIER_WINS, [game.player_id, game.level, game.mode, before])
    totals = accumulate(move_count for *_, move_count in latest)
    minefields = {
        pk: Minefield(Grid(width, height), mines)
        for (pk, width, height, mines, _), total in zip(latest, totals, strict=True)
        if total <= MOST_MOVES
    }
    return list(map(measure, minefields.values(), storage.read_moves(*minefields)))


def is_unlike_a_hand(game: Game, moves: Sequence[Move]) -> bool:
    """The win alone, or with those before it, since a short game says too little."""
    own = measure(Minefield(game.grid, game.mines), moves)
    if own.verdict == "unlike-a-hand":
        return True
    return combine([own, *of_earlier_wins(game)]).verdict == "unlike-a-hand"


def _ranks(values: Sequence[float]) -> list[int]:
    """Equal values share a rank. `statistics` does this itself from Python 3.12."""
    ordered = sorted(values)
    return [bisect_left(ordered, value) + bisect_right(ordered, value) for value in values]
