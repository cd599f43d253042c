"""Keeping Best in step with Score, so that reading a ranking never scans scores.

A banned player keeps their bests, and the rankings pass over them. A win can set two dozen bests
while others' moves wait, so they are handled as tuples and written by one plain statement.
"""

from collections.abc import Iterable
from datetime import date, datetime
from functools import cache
from typing import NamedTuple

from django.db import connection, transaction
from django.utils import timezone

from accounts.models import Player, Status
from leaderboard.feed import highlights
from leaderboard.models import Best, Score, Standing
from leaderboard.rankings import top3
from leaderboard.rankings.measures import Measure
from leaderboard.rankings.ranking import (
    OVERALL,
    RANKINGS,
    SUMMED,
    TOP,
    Period,
    all_time,
    rankings_of,
)
from leaderboard.rankings.ranks import ORDER

_BESTS = Best._meta.db_table
# PostgreSQL's advisory locks are numbered. This number and a player's id make one.
_LOCKS = 1
_UPSERT = f"""
    INSERT INTO {_BESTS} (player_id, ranking, period_start, sort_key, achieved_at, score_id)
    VALUES {{rows}}
    ON CONFLICT (player_id, ranking) DO UPDATE SET
        period_start = excluded.period_start, sort_key = excluded.sort_key,
        achieved_at = excluded.achieved_at, score_id = excluded.score_id
"""
_IN_A_TOP3 = f"""
    SELECT 1 FROM {_BESTS} own WHERE score_id = %s AND ranking LIKE %s AND player_id IN (
        SELECT player_id FROM {_BESTS} JOIN {Player._meta.db_table} player ON player.id = player_id
        WHERE ranking = own.ranking AND period_start = own.period_start
        AND player.status = '{Status.MEMBER}'
        ORDER BY {", ".join(ORDER)} LIMIT {TOP}
    ) LIMIT 1
"""


class Win(NamedTuple):
    score_id: int
    achieved_at: datetime
    flagless: bool
    time_ms: int
    bbbv: int
    clicks: int


class Row(NamedTuple):
    """A Best, without its player and its ranking."""

    period_start: date
    sort_key: int
    achieved_at: datetime
    score_id: int


# One player's bests, by the key of their ranking.
Bests = dict[str, Row]


@transaction.atomic(savepoint=False)
def follow_save(score: Score) -> None:
    """Unless the score was a best, the cost does not depend on how many its player has."""
    stored = _lock(score)
    if any(row.score_id == score.pk for row in stored.values()):
        _rebuild(stored, score)
    elif score.standing == Standing.COUNTED:
        figures = score.time_ms, score.game.bbbv, score.game.move_count
        win = Win(score.pk, score.achieved_at, score.flagless, *figures)
        _store(score, stored, chosen := _choose(score, stored, [win]))
        main = all_time(score.level, score.mode)
        if main and chosen[main.key] != (beaten := stored.get(main.key)):
            highlights.add_best(score, main, beaten.score_id if beaten else None)


@transaction.atomic(savepoint=False)
def follow_deletion(score: Score) -> None:
    """Fill any gap left by the bests that were deleted with this score."""
    stored = _lock(score)
    entered = (
        each for each in rankings_of(score.level, score.mode) if each.flagless <= score.flagless
    )
    if any(ranking.key not in stored for ranking in entered):
        _rebuild(stored, score)


def is_in_an_all_time_top3(score: Score) -> bool:
    """By any measure, with or without flags, or on Overall."""
    with connection.cursor() as cursor:
        cursor.execute(_IN_A_TOP3, [score.pk, f"%.{Period.ALL}.%"])
        return cursor.fetchone() is not None


def _rebuild(stored: Bests, like: Score) -> None:
    scores = Score.objects.in_rankings().filter(
        player_id=like.player_id, level=like.level, mode=like.mode
    )
    wins = scores.order_by("achieved_at", "pk").values_list(
        "pk", "achieved_at", "flagless", "time_ms", "game__bbbv", "game__move_count"
    )
    own = {ranking.key for ranking in rankings_of(like.level, like.mode)}
    others = {key: row for key, row in stored.items() if key not in own}
    _store(like, stored, _choose(like, others, map(Win._make, wins.iterator())))


def _lock(score: Score) -> Bests:
    """Make changes to one player's bests take turns until the commit, and read those in question.

    SQLite has one writer at a time. No row would do: Overall spans levels, and New game locks the
    player's own row before the game, where a win would lock it after.
    """
    if connection.vendor == "postgresql":
        with connection.cursor() as cursor:
            cursor.execute("SELECT pg_advisory_xact_lock(%s, %s)", [_LOCKS, score.player_id])
    found = Best.objects.filter(
        player_id=score.player_id, ranking__in=_keys_in_question(score.level, score.mode)
    )
    return {key: Row(*row) for key, *row in found.values_list("ranking", *Row._fields)}


@cache
def _keys_in_question(level: str, mode: str) -> list[str]:
    sums = rankings_of(OVERALL, mode) if level in SUMMED else ()
    parts = (part for each in sums for part in each.parts)
    return sorted({each.key for each in (*rankings_of(level, mode), *sums, *parts)})


def _choose(like: Score, so_far: Bests, wins: Iterable[Win]) -> Bests:
    chosen, now = dict(so_far), timezone.now()
    current = {period: period.start(now) for period in Period}
    for win in wins:
        starts = {period: period.start(win.achieved_at) for period in Period}
        keys = {by: by.sort_key(win.time_ms, win.bbbv, win.clicks) for by in Measure}
        for ranking in rankings_of(like.level, like.mode):
            if (sort_key := keys[ranking.by]) is None or ranking.flagless > win.flagless:
                continue
            row = Row(starts[ranking.period], sort_key, win.achieved_at, win.score_id)
            best, start = chosen.get(ranking.key), current[ranking.period]
            if best is None or _merit(row, start) < _merit(best, start):
                chosen[ranking.key] = row
    for ranking in rankings_of(OVERALL, like.mode) if like.level in SUMMED else ():
        chosen.pop(ranking.key, None)
        if total := _add_up([chosen[each.key] for each in ranking.parts if each.key in chosen]):
            chosen[ranking.key] = total
    return chosen


def _merit(row: Row, current_start: date) -> tuple[bool, int, int, datetime]:
    """Least is best: the latest period, then the least sort key, then the earliest.

    A period that has not begun comes last: the clock was wrong, and it must not block this one.
    """
    start = row.period_start
    return start > current_start, -start.toordinal(), row.sort_key, row.achieved_at


def _add_up(parts: list[Row]) -> Row | None:
    """Overall needs a win on each of its levels, all in one period."""
    if len(parts) < len(SUMMED) or len({part.period_start for part in parts}) > 1:
        return None
    latest = max(parts, key=lambda part: (part.achieved_at, part.score_id))
    return latest._replace(sort_key=sum(part.sort_key for part in parts))


def _store(like: Score, stored: Bests, chosen: Bests) -> None:
    """Write what differs, and tell open pages."""
    if gone := [key for key in stored if key not in chosen]:
        Best.objects.filter(player_id=like.player_id, ranking__in=gone).delete()
    if changed := {key: row for key, row in chosen.items() if row != stored.get(key)}:
        day, moment = connection.ops.adapt_datefield_value, connection.ops.adapt_datetimefield_value
        values: list[int | str | None] = []
        for key, (start, sort_key, at, score_id) in changed.items():
            values += like.player_id, key, day(start), sort_key, moment(at), score_id
        rows = ", ".join(["(%s, %s, %s, %s, %s, %s)"] * len(changed))
        with connection.cursor() as cursor:
            cursor.execute(_UPSERT.format(rows=rows), values)
    for key in (*gone, *changed):
        top3.push(RANKINGS[key])
