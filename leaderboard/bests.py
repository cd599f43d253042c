"""Keeping Best in step with Score, so that reading a ranking never scans scores.

A banned player keeps their bests, and the rankings pass over them.
"""

from collections.abc import Iterable
from datetime import datetime

from django.db import transaction

from leaderboard import tallies, top3
from leaderboard.models import Best, Score, Standing
from leaderboard.rankings import Ranking, rankings_of

_COPIED = ("score", "period_start", "time_ms", "achieved_at")


def add(score: Score) -> None:
    """Take in a new score, at a cost that does not depend on how many its player has."""
    if score.ranked and score.standing == Standing.COUNTED:
        with transaction.atomic(savepoint=False):
            stored = _lock(score.player_id, score.level, score.mode)
            for ranking in _store(stored, _choose(stored, [score])):
                top3.push_if_listed(ranking, score.player_id)


def rebuild(player_id: int, level: str, mode: str) -> None:
    """Work out a player's bests on a level afresh, after any change to their scores."""
    with transaction.atomic(savepoint=False):
        stored = _lock(player_id, level, mode)
        scores = Score.objects.in_rankings().filter(player_id=player_id, level=level, mode=mode)
        for ranking in _store(stored, _choose(dict.fromkeys(stored), scores.iterator())):
            top3.push(ranking)


Bests = dict[Ranking, Best | None]


def _lock(player_id: int, level: str, mode: str) -> Bests:
    tallies.lock(player_id, level, mode)
    rankings = {ranking.key: ranking for ranking in rankings_of(level, mode)}
    found = Best.objects.filter(player_id=player_id, ranking__in=rankings)
    return dict.fromkeys(rankings.values()) | {rankings[best.ranking]: best for best in found}


def _choose(so_far: Bests, scores: Iterable[Score]) -> Bests:
    chosen = dict(so_far)
    for score in scores:
        for ranking, best in chosen.items():
            if ranking.flagless and not score.flagless:
                continue
            if best is None or _merit(ranking, score) < _merit(ranking, best):
                chosen[ranking] = Best(
                    ranking=ranking.key,
                    period_start=ranking.period.start(score.achieved_at),
                    player_id=score.player_id,
                    score_id=score.pk,
                    time_ms=score.time_ms,
                    achieved_at=score.achieved_at,
                )
    return chosen


def _merit(ranking: Ranking, result: Score | Best) -> tuple[int, int, datetime]:
    """Least is best: the latest period, then the shortest time, then the earliest."""
    return -ranking.period.start(result.achieved_at).toordinal(), result.time_ms, result.achieved_at


def _store(stored: Bests, chosen: Bests) -> list[Ranking]:
    """Write what differs, and say on which rankings."""
    changed = [each for each in stored if _content(stored[each]) != _content(chosen[each])]
    if gone := [best.pk for each in changed if not chosen[each] and (best := stored[each])]:
        Best.objects.filter(pk__in=gone).delete()
    Best.objects.bulk_create(
        [best for each in changed if (best := chosen[each])],
        update_conflicts=True,
        unique_fields=("player", "ranking"),
        update_fields=_COPIED,
    )
    return changed


def _content(best: Best | None) -> tuple[int, int, datetime] | None:
    return (best.score_id, best.time_ms, best.achieved_at) if best else None
