"""The wins that a profile's chart shows. Each is found through an index, however many there are."""

from datetime import datetime
from typing import NamedTuple

from django.db import connection
from django.db.models.expressions import RawSQL

from leaderboard.models import Score, ScoreQuerySet, Standing, Tally

# Up to this many, all are shown.
MOST = 200
# Of more, the latest, the best by time and by rate, and the first from each of some moments on.
LATEST, BEST, MOMENTS = 80, 10, 100

_SHOWN = ("achieved_at", "time_ms", "rate", "game__public_id")
_OWN = f"""
    SELECT id FROM {Score._meta.db_table}
    WHERE player_id = %s AND level = %s AND mode = %s AND ranked AND standing = '{Standing.COUNTED}'
"""
# Plain SQL, because the ORM would need a subquery of its own for each moment.
_SAMPLE = f"""
    WITH moments (at) AS (VALUES {", ".join(["(%s)"] * MOMENTS)})
    SELECT ({_OWN} AND achieved_at >= moments.at ORDER BY achieved_at LIMIT 1) FROM moments
    UNION SELECT id FROM ({_OWN} ORDER BY time_ms LIMIT {BEST}) AS fastest
    UNION SELECT id FROM ({_OWN} ORDER BY rate DESC LIMIT {BEST}) AS highest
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


def counted(tally: Tally) -> ScoreQuerySet:
    scores = Score.objects.in_rankings()
    return scores.filter(player=tally.player_id, level=tally.level, mode=tally.mode)


def charted(tally: Tally) -> Charted:
    newest = counted(tally).order_by("-achieved_at")
    if not newest[MOST:].exists():
        return Charted(_read(newest)[::-1], is_sample=False, picked=set())
    latest = _read(newest[:LATEST])
    first = newest.reverse().values_list("achieved_at", flat=True)[0]
    wins = sorted({*latest, *_sample(tally, first, latest[-1].at)})
    fastest = sorted(wins, key=lambda win: win.time_ms)[:BEST]
    highest = sorted(wins, key=lambda win: -win.rate)[:BEST]
    return Charted(wins, is_sample=True, picked={*fastest, *highest} - set(latest))


def _sample(tally: Tally, start: datetime, end: datetime) -> list[Win]:
    moments = (start + (end - start) * step / MOMENTS for step in range(MOMENTS))
    own = (tally.player_id, tally.level, tally.mode)
    values = (*map(connection.ops.adapt_datetimefield_value, moments), *own * 3)
    return _read(Score.objects.filter(pk__in=RawSQL(_SAMPLE, values)))


def _read(scores: ScoreQuerySet) -> list[Win]:
    return list(map(Win._make, scores.values_list(*_SHOWN)))
