"""What a case shows of its player's past."""

from typing import NamedTuple

from django.db.models import Count

from accounts.models import Player
from leaderboard.models import Score, Standing
from leaderboard.moderation.models import Decision
from leaderboard.profiles import records

EARLIER_BESTS = 4
DECISIONS = 8


class PlayersRecord(NamedTuple):
    levels: list[records.Record]
    games: int
    win_share: float | None
    hidden_scores: int
    decisions: list[Decision]
    more_decisions: int


def record_of(player: Player) -> PlayersRecord:
    levels = [level for level in records.records_of(player) if level.tally.games]
    games = sum(level.tally.games for level in levels)
    wins = sum(level.tally.wins for level in levels)
    standings = dict(player.scores.values_list("standing").annotate(Count("pk")))
    decisions = list(player.decisions.order_by("-pk")[:DECISIONS])
    return PlayersRecord(
        levels=levels,
        games=games,
        win_share=wins / games if games else None,
        hidden_scores=standings.get(Standing.HIDDEN, 0),
        decisions=decisions,
        more_decisions=player.decisions.count() - len(decisions),
    )


def earlier_bests(score: Score) -> list[Score]:
    """The player's best on this level before the score, the best before that, and so on."""
    same = Score.objects.in_rankings().filter(
        player=score.player_id, level=score.level, mode=score.mode
    )
    fastest_first = same.select_related("game").order_by("time_ms", "achieved_at")
    bests = [score]
    while len(bests) <= EARLIER_BESTS and (
        best := fastest_first.filter(achieved_at__lt=bests[-1].achieved_at).first()
    ):
        bests.append(best)
    return bests[1:]
