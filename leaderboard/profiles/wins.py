"""The wins that a profile's chart shows. Each is found through an index, however many there are."""

from datetime import UTC, datetime
from typing import Any, NamedTuple

from django.db import connection

from accounts import plain_sql
from games.models import Game
from leaderboard.models import Score, Standing, Tally

# Up to this many, all are shown.
MOST = 200
# Of more, the latest, the best by time and by rate, and the first from each of some moments on.
LATEST, BEST, MOMENTS = 80, 10, 100

# Plain SQL, because the ORM would take longer to build these than the database takes to run them.
_SCORES = Score._meta.db_table
_OWN = f"""
    FROM {_SCORES}
    WHERE player_id = %s AND level = %s AND mode = %s AND ranked AND standing = '{Standing.COUNTED}'
"""
_NEWEST = f"SELECT id {_OWN} ORDER BY achieved_at DESC LIMIT %s OFFSET %s"
_FIRST = f"SELECT achieved_at {_OWN} ORDER BY achieved_at LIMIT 1"
_SAMPLE = f"""
    WITH moments (at) AS (VALUES {", ".join(["(%s)"] * MOMENTS)})
    SELECT (SELECT id {_OWN} AND achieved_at >= moments.at ORDER BY achieved_at LIMIT 1)
    FROM moments
    UNION SELECT id FROM (SELECT id {_OWN} ORDER BY time_ms LIMIT {BEST}) AS fastest
    UNION SELECT id FROM (SELECT id {_OWN} ORDER BY rate DESC LIMIT {BEST}) AS highest
"""
_WITHIN = f"""
    SELECT time_ms, rate {_OWN} AND achieved_at >= %s AND achieved_at < %s
    ORDER BY achieved_at DESC LIMIT %s
"""
_SHOWN = f"""
    SELECT achieved_at, score.time_ms, rate, public_id
    FROM {_SCORES} score JOIN {Game._meta.db_table} game ON game.id = game_id
    WHERE score.id IN ({{ids}}) ORDER BY achieved_at, score.id
"""


class Win(NamedTuple):
    at: datetime
    time_ms: int
    rate: float
    public_id: str


class Charted(NamedTuple):
    # Oldest first.
    wins: list[Win]
    is_sample: bool
    # Those that a sample holds for being the best, and that would pull a median their way.
    picked: set[Win]


def figures_within(
    tally: Tally, start: datetime, end: datetime, most: int
) -> list[tuple[int, float]]:
    """The time and the rate of each of the latest wins in a period."""
    period = map(connection.ops.adapt_datetimefield_value, (start, end))
    return plain_sql.rows(_WITHIN, [*_own(tally), *period, most])


def charted(tally: Tally) -> Charted:
    own = _own(tally)
    if not plain_sql.rows(_NEWEST, [*own, 1, MOST]):
        return Charted(_read(_NEWEST, [*own, MOST, 0]), is_sample=False, picked=set())
    latest = _read(_NEWEST, [*own, LATEST, 0])
    ((first,),) = plain_sql.rows(_FIRST, own)
    wins = sorted({*latest, *_sample(tally, first.replace(tzinfo=UTC), latest[0].at)})
    fastest = sorted(wins, key=lambda win: win.time_ms)[:BEST]
    highest = sorted(wins, key=lambda win: -win.rate)[:BEST]
    return Charted(wins, is_sample=True, picked={*fastest, *highest} - set(latest))


def _sample(tally: Tally, start: datetime, end: datetime) -> list[Win]:
    moments = (start + (end - start) * step / MOMENTS for step in range(MOMENTS))
    return _read(
        _SAMPLE, [*map(connection.ops.adapt_datetimefield_value, moments), *_own(tally) * 3]
    )


def _own(tally: Tally) -> tuple[int, str, str]:
    return tally.player_id, tally.level, tally.mode


def _read(ids: str, values: list[Any]) -> list[Win]:
    """Those whose scores a query selects, oldest first."""
    found = plain_sql.rows(_SHOWN.format(ids=ids), values)
    return [Win(at.replace(tzinfo=UTC), *figures) for at, *figures in found]
