"""Keeping Best in step with Score, so that reading a ranking never scans scores.

A banned player keeps their bests, and the rankings pass over them.
"""

from collections.abc import Iterable
from datetime import datetime

from django.db import transaction
from django.utils import timezone

from leaderboard import tallies, top3
from leaderboard.models import Best, Score, Standing
from leaderboard.rankings import Ranking, rankings_of

_COPIED = ("score", "period_start", "time_ms", "achieved_at")

# A player's best on each ranking of one level and mode.
Bests = dict[Ranking, Best | None]


@transaction.atomic(savepoint=False)
def follow_save(score: Score) -> None:
    """Unless the score was a best, the cost does not depend on how many its player has."""
    stored = _lock(score)
    if any(best and best.score_id == score.pk for best in stored.values()):
        _rebuild(stored, score)
    elif score.standing == Standing.COUNTED:
        _store(stored, _choose(stored, [score]))


@transaction.atomic(savepoint=False)
def follow_deletion(score: Score) -> None:
    """Fill any gap left by the bests that were deleted with this score."""
    stored = _lock(score)
    if any(best is None and ranking.admits(score) for ranking, best in stored.items()):
        _rebuild(stored, score)


def _rebuild(stored: Bests, like: Score) -> None:
    scores = Score.objects.in_rankings().filter(
        player_id=like.player_id, level=like.level, mode=like.mode
    )
    _store(stored, _choose(dict.fromkeys(stored), scores.iterator()))


def _lock(score: Score) -> Bests:
    tallies.lock(score.player_id, score.level, score.mode)
    rankings = {ranking.key: ranking for ranking in rankings_of(score.level, score.mode)}
    found = Best.objects.filter(player_id=score.player_id, ranking__in=rankings)
    return dict.fromkeys(rankings.values()) | {rankings[best.ranking]: best for best in found}


def _choose(so_far: Bests, scores: Iterable[Score]) -> Bests:
    chosen = dict(so_far)
    for score in scores:
        for ranking, best in chosen.items():
            if not ranking.admits(score):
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


def _merit(ranking: Ranking, result: Score | Best) -> tuple[bool, int, int, datetime]:
    """Least is best: the latest period, then the shortest time, then the earliest.

    A period that has not begun comes last: the clock was wrong, and it must not block this one.
    """
    start = ranking.period.start(result.achieved_at)
    is_to_come = start > ranking.period.start(timezone.now())
    return is_to_come, -start.toordinal(), result.time_ms, result.achieved_at


def _store(stored: Bests, chosen: Bests) -> None:
    """Write what differs, and tell open pages."""
    changed = [each for each in stored if _content(stored[each]) != _content(chosen[each])]
    if gone := [best.pk for each in changed if not chosen[each] and (best := stored[each])]:
        Best.objects.filter(pk__in=gone).delete()
    Best.objects.bulk_create(
        [best for each in changed if (best := chosen[each])],
        update_conflicts=True,
        unique_fields=("player", "ranking"),
        update_fields=_COPIED,
    )
    for ranking in changed:
        top3.push(ranking)


def _content(best: Best | None) -> tuple[int, int, datetime] | None:
    return (best.score_id, best.time_ms, best.achieved_at) if best else None
