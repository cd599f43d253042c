"""Storing the feed's highlights, and reading the latest that anyone may see."""

from collections.abc import Hashable
from datetime import datetime
from operator import attrgetter
from typing import NamedTuple

from django.db import connection
from django.db.models import QuerySet

from accounts import plain_sql
from accounts.models import Player, Status
from games.models import Game
from leaderboard.feed.models import Feat, Highlight
from leaderboard.models import Best, Scope, Score, Standing
from leaderboard.rankings.ranking import ALL_TIME_START, Period, board_title
from live import publishing

TOPIC = "feed.latest"
LINES = 8
FINISHERS_KEPT = 5

_BESTS, _PLAYERS, _SCORES = (model._meta.db_table for model in (Best, Player, Score))
_MAIN_RANKING = f"score.level || '.' || score.mode || '.{Period.ALL}.any'"
# Whether a win that counts now was ahead of the score when that became news.
_WAS_BEHIND = f"""
    SELECT 1 FROM {_BESTS} best JOIN {_PLAYERS} rival ON rival.id = best.player_id
    WHERE best.scope = {Scope.SITE}
    AND best.ranking = {_MAIN_RANKING} AND best.period_start = '{ALL_TIME_START}'
    AND best.sort_key <= score.time_ms AND rival.status = '{Status.MEMBER}' AND (
        SELECT 1 FROM {_SCORES} other
        WHERE (other.player_id, other.level, other.mode) = (rival.id, score.level, score.mode)
        AND other.ranked AND other.standing NOT IN ('{Standing.HELD}', '{Standing.HIDDEN}')
        AND other.time_ms <= score.time_ms AND other.achieved_at <= highlight.at
        AND (other.time_ms, other.achieved_at, rival.id)
            < (score.time_ms, score.achieved_at, player.id)
        LIMIT 1
    ) IS NOT NULL LIMIT 1
"""
# Asked as `score.id = (…)`, PostgreSQL expects one row in all, and reads every highlight for it.
_IS_STILL_BEST = f"""
    SELECT 1 FROM {_BESTS}
    WHERE player_id = player.id AND ranking = {_MAIN_RANKING} AND score_id = score.id
"""
# Plain SQL, because each visit to the landing page reads it, and the ORM would take far longer to
# build it than it takes to run. Standings are asked for by what they are not, and there is no
# EXISTS, so that no database starts from its index of counted scores, or reads every best.
_SHOWN = f"""
    SELECT highlight.id, highlight.contest, highlight.at,
        CASE WHEN highlight.contest <> '' THEN highlight.kind
            WHEN ({_WAS_BEHIND}) IS NULL THEN '{Feat.RECORD}' ELSE '{Feat.BEST}' END AS kind,
        score.player_id, player.username AS name, score.level, score.mode, score.time_ms,
        game.public_id, beaten.time_ms AS beaten_ms, beaten.standing AS beaten_standing
    FROM {Highlight._meta.db_table} highlight
    JOIN {_SCORES} score ON score.id = highlight.score_id
    JOIN {_PLAYERS} player ON player.id = score.player_id
    JOIN {Game._meta.db_table} game ON game.id = score.game_id
    LEFT JOIN {_SCORES} beaten ON beaten.id = highlight.beaten_id
    WHERE score.standing NOT IN ('{Standing.HELD}', '{Standing.HIDDEN}')
    AND player.status = '{Status.MEMBER}' AND (game.secret_until IS NULL OR game.secret_until <= %s)
    AND (highlight.contest <> '' OR ({_IS_STILL_BEST}) IS NOT NULL)
"""
_NEWEST_FIRST = "ORDER BY highlight.at DESC, highlight.id DESC"
_LATEST = f"{_SHOWN} {_NEWEST_FIRST} LIMIT {LINES * FINISHERS_KEPT}"
_SINCE = f"{_SHOWN} AND highlight.at >= %s {_NEWEST_FIRST}"


class Line(NamedTuple):
    kind: str
    contest: str
    at: datetime
    player_id: int
    name: str
    level: str
    mode: str
    time_ms: int
    public_id: str
    beaten_ms: int | None
    beaten_standing: str | None

    @property
    def feat(self) -> str:
        return str(Feat(self.kind).label)

    @property
    def board(self) -> str:
        return board_title(self.level, self.mode)

    @property
    def gain_ms(self) -> int:
        """0 for a first time. A gain on a hidden time would give that time away."""
        if self.beaten_ms is None or self.beaten_standing != Standing.COUNTED:
            return 0
        return max(self.beaten_ms - self.time_ms, 0)


def add_best(score_id: int, at: datetime, beaten_id: int | None = None) -> None:
    """Call it when a score becomes its player's best on a level. It is news only once."""
    highlight = Highlight(score_id=score_id, kind=Feat.BEST, at=at, beaten_id=beaten_id)
    plain_sql.insert(highlight, unless_stored=True)


def add_contest(kind: Feat, contest: str, wins: QuerySet[Score], at: datetime) -> None:
    """Call it when a public contest is over, with all its wins, of any standing."""
    first = wins.order_by("time_ms", "pk").values_list("pk", flat=True)
    counted = first.filter(standing=Standing.COUNTED, player__status=Status.MEMBER)[:FINISHERS_KEPT]
    # Those that do not count now may do so later, and must not crowd out those that do.
    kept = dict.fromkeys([*first[:FINISHERS_KEPT], *counted])
    Highlight.objects.bulk_create(
        # The fastest is stored last, because the feed is read newest first.
        [Highlight(score_id=pk, kind=kind, contest=contest, at=at) for pk in reversed(kept)],
        ignore_conflicts=True,
    )
    push()


def latest(now: datetime) -> list[Line]:
    """Newest first: one line for a contest, and one for a player's best on a level.

    A best is a record if it was the fastest of its time, among the wins that count now.
    """
    return _lines(_LATEST, now)[:LINES]


def since(start: datetime, now: datetime) -> list[Line]:
    """As `latest`, but all from `start` on."""
    return _lines(_SINCE, now, start)


def _lines(query: str, *times: datetime) -> list[Line]:
    rows = Highlight.objects.raw(query, [*map(connection.ops.adapt_datetimefield_value, times)])
    lines: dict[Hashable, Line] = {}
    for line in map(Line._make, map(attrgetter(*Line._fields), rows)):
        lines.setdefault((line.kind, line.contest or line.public_id), line)
    return list(lines.values())


def push() -> None:
    publishing.refresh_after_commit(TOPIC)
