"""Keeping Best in step with Score, so that reading a ranking never scans scores.

A banned player keeps their bests, and the rankings pass over them. A win can set two dozen bests
while others' moves wait, so they are handled as tuples, and read and written in plain SQL, which
the ORM would take longer to build than to run.
"""

from collections.abc import Iterable
from datetime import UTC, date, datetime
from functools import cache
from typing import Any, NamedTuple

from django.db import connection

from accounts import database
from accounts.models import Player, Status
from leaderboard.models import Best, Scope, Score, Standing
from leaderboard.rankings.measures import Measure
from leaderboard.rankings.ranking import (
    OVERALL,
    RANKINGS,
    SUMMED,
    TOP,
    Period,
    Ranking,
    rankings_of,
)
from leaderboard.rankings.ranks import ORDER

_BESTS, _PLAYERS = Best._meta.db_table, Player._meta.db_table
# PostgreSQL's advisory locks are numbered. This number and a player's id make one.
_LOCKS = 1
_IN_A_TOP3 = f"""
    SELECT 1 FROM {_BESTS} own WHERE score_id = %s AND ranking LIKE %s AND player_id IN (
        SELECT player_id FROM {_BESTS} JOIN {_PLAYERS} player ON player.id = player_id
        WHERE scope = {Scope.SITE} AND ranking = own.ranking AND period_start = own.period_start
        AND player.status = '{Status.MEMBER}'
        ORDER BY {", ".join(ORDER)} LIMIT {TOP}
    ) LIMIT 1
"""
_STORED = f"""
    SELECT ranking, period_start, sort_key, achieved_at, score_id FROM {_BESTS}
    WHERE player_id = %s AND period_start IN (%s, %s, %s) AND ranking IN ({{keys}})
"""
_IS_PUPIL = f"SELECT 1 FROM {_PLAYERS} WHERE id = %s AND teacher_id IS NOT NULL"
_UPSERT = f"""
    INSERT INTO {_BESTS} (player_id, scope, ranking, period_start, sort_key, achieved_at, score_id)
    VALUES {{rows}} ON CONFLICT (player_id, ranking, period_start) DO UPDATE SET
    sort_key = excluded.sort_key, achieved_at = excluded.achieved_at, score_id = excluded.score_id
"""


class Win(NamedTuple):
    score_id: int
    achieved_at: datetime
    flagless: bool
    time_ms: int
    bbbv: int
    clicks: int


class Row(NamedTuple):
    """A Best, without its player and its ranking. Of two in one period, the lesser is better."""

    period_start: date
    sort_key: int
    achieved_at: datetime
    score_id: int


# One player's bests in the day, the week and all the time of one score, by their ranking's key.
Bests = dict[str, Row]


class Change(NamedTuple):
    before: Row | None
    after: Row | None


def follow(score: Score) -> dict[Ranking, Change]:
    """Bring its player's bests in step with a stored score, and give those that changed.

    Unless the score was a best, the cost does not depend on how many its player has.
    """
    stored = _lock(score)
    if any(row.score_id == score.pk for row in stored.values()):
        chosen = _choose_afresh(score, stored)
    elif score.standing == Standing.COUNTED:
        figures = score.time_ms, score.game.bbbv, score.game.move_count
        chosen = _choose(
            score, stored, [Win(score.pk, score.achieved_at, score.flagless, *figures)]
        )
    else:
        return {}
    changes = {
        RANKINGS[key]: Change(stored.get(key), chosen.get(key))
        for key in stored | chosen
        if stored.get(key) != chosen.get(key)
    }
    _store(score.player_id, changes)
    return changes


def follow_release(player: Player) -> None:
    """A pupil who has become a member enters the site's rankings with all their bests."""
    unlisted = player.bests.filter(scope=Scope.GROUPS_ONLY)
    if player.status == Status.MEMBER and unlisted.exists():
        database.take_turns(_LOCKS, player.pk)
        unlisted.update(scope=Scope.SITE)


def is_in_an_all_time_top3(score: Score) -> bool:
    """By any measure, with or without flags, or on Overall."""
    with connection.cursor() as cursor:
        cursor.execute(_IN_A_TOP3, [score.pk, f"%.{Period.ALL}.%"])
        return cursor.fetchone() is not None


def _choose_afresh(like: Score, stored: Bests) -> Bests:
    scores = Score.objects.in_rankings().filter(
        player_id=like.player_id, level=like.level, mode=like.mode
    )
    wins = scores.order_by("achieved_at", "pk").values_list(
        "pk", "achieved_at", "flagless", "time_ms", "game__bbbv", "game__move_count"
    )
    own = {ranking.key for ranking in rankings_of(like.level, like.mode)}
    others = {key: row for key, row in stored.items() if key not in own}
    return _choose(like, others, map(Win._make, wins.iterator()))


def _lock(score: Score) -> Bests:
    """Make changes to one player's bests take turns until the commit, and read those in question.

    SQLite has one writer at a time. No row would do: Overall spans levels, and New game locks the
    player's own row before the game, where a win would lock it after.
    """
    database.take_turns(_LOCKS, score.player_id)
    starts, keys = _starts(score.achieved_at), _keys_in_question(score.level, score.mode)
    days = map(connection.ops.adapt_datefield_value, starts.values())
    with connection.cursor() as cursor:
        query = _STORED.format(keys=", ".join(["%s"] * len(keys)))
        cursor.execute(query, [score.player_id, *days, *keys])
        return {
            key: Row(start, sort_key, at.replace(tzinfo=UTC), score_id)
            for key, start, sort_key, at, score_id in cursor.fetchall()
            if start == starts[RANKINGS[key].period]
        }


def _starts(moment: datetime) -> dict[Period, date]:
    return {period: period.start(moment) for period in Period}


@cache
def _keys_in_question(level: str, mode: str) -> list[str]:
    sums = rankings_of(OVERALL, mode) if level in SUMMED else ()
    parts = (part for each in sums for part in each.parts)
    return sorted({each.key for each in (*rankings_of(level, mode), *sums, *parts)})


def _choose(like: Score, so_far: Bests, wins: Iterable[Win]) -> Bests:
    chosen, wanted = dict(so_far), _starts(like.achieved_at)
    for win in wins:
        starts = _starts(win.achieved_at)
        keys = {by: by.sort_key(win.time_ms, win.bbbv, win.clicks) for by in Measure}
        for ranking in rankings_of(like.level, like.mode):
            if (sort_key := keys[ranking.by]) is None or ranking.flagless > win.flagless:
                continue
            row = Row(starts[ranking.period], sort_key, win.achieved_at, win.score_id)
            best = chosen.get(ranking.key)
            if row.period_start == wanted[ranking.period] and (best is None or row < best):
                chosen[ranking.key] = row
    for ranking in rankings_of(OVERALL, like.mode) if like.level in SUMMED else ():
        chosen.pop(ranking.key, None)
        if total := _add_up([chosen[each.key] for each in ranking.parts if each.key in chosen]):
            chosen[ranking.key] = total
    return chosen


def _add_up(parts: list[Row]) -> Row | None:
    """Overall needs a win on each of its levels."""
    if len(parts) < len(SUMMED):
        return None
    latest = max(parts, key=lambda part: (part.achieved_at, part.score_id))
    return latest._replace(sort_key=sum(part.sort_key for part in parts))


def _store(player_id: int, changes: dict[Ranking, Change]) -> None:
    for ranking, (before, after) in changes.items():
        if before and not after:
            own = Best.objects.filter(player_id=player_id, ranking=ranking.key)
            own.filter(period_start=before.period_start).delete()
    if rows := {ranking.key: after for ranking, (_before, after) in changes.items() if after}:
        _upsert(player_id, rows)


def _upsert(player_id: int, rows: Bests) -> None:
    day, moment = connection.ops.adapt_datefield_value, connection.ops.adapt_datetimefield_value
    with connection.cursor() as cursor:
        cursor.execute(_IS_PUPIL, [player_id])
        scope = Scope.GROUPS_ONLY if cursor.fetchone() else Scope.SITE
        values: list[Any] = []
        for key, (start, sort_key, at, score_id) in rows.items():
            values += [player_id, scope.value, key, day(start), sort_key, moment(at), score_id]
        places = ", ".join(["(%s, %s, %s, %s, %s, %s, %s)"] * len(rows))
        cursor.execute(_UPSERT.format(rows=places), values)
