"""Storing the feed's highlights, and reading the latest that anyone may see."""

from collections.abc import Hashable
from datetime import datetime
from typing import NamedTuple

from django.db import connection
from django.db.models import OuterRef, Q, QuerySet, Subquery
from django.utils import timezone

from accounts.models import Player, Status
from leaderboard.feed.models import Feat, Highlight
from leaderboard.models import Best, Score, Standing
from leaderboard.rankings.ranking import ALL_TIME, Ranking, board_title
from leaderboard.rankings.ranks import ORDER
from live import publishing

TOPIC = "feed.latest"
LINES = 8
FINISHERS_KEPT = 5

# Plain SQL, because a win waits for it, and the ORM takes longer to build it than it takes to run.
_ADD_BEST = f"""
    INSERT INTO {Highlight._meta.db_table} (score_id, beaten_id, at, kind)
    VALUES (%(score)s, %(beaten)s, %(at)s, CASE WHEN (
        SELECT best.player_id FROM {Best._meta.db_table} AS best
        JOIN {Player._meta.db_table} AS player ON player.id = best.player_id
        WHERE ranking = %(ranking)s AND period_start = %(start)s
        AND player.status = '{Status.MEMBER}'
        ORDER BY {", ".join(ORDER)} LIMIT 1
    ) = %(player)s THEN '{Feat.RECORD}' ELSE '{Feat.BEST}' END)
    ON CONFLICT (score_id) DO NOTHING
"""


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


def add_best(score: Score, ranking: Ranking, beaten_id: int | None) -> None:
    """Call it once the score is stored as its player's best on a level's main ranking."""
    adapt = connection.ops
    # A held win is news when it is approved.
    at = timezone.now() if score.hold_reason else score.achieved_at
    values = {
        "score": score.pk,
        "beaten": beaten_id,
        "player": score.player_id,
        "at": adapt.adapt_datetimefield_value(at),
        "ranking": ranking.key,
        "start": adapt.adapt_datefield_value(ranking.period.start(score.achieved_at)),
    }
    with connection.cursor() as cursor:
        cursor.execute(_ADD_BEST, values)
    push()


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
    """Newest first: one line for a contest, and one for a player's best on a level."""
    stands = Best.objects.filter(score=OuterRef("score"), ranking__in=[r.key for r in ALL_TIME])
    rows = (
        # Asked this way round, so that no database starts from its index of counted scores.
        Highlight.objects.exclude(score__standing__in=(Standing.HELD, Standing.HIDDEN))
        # Not `Exists`, for which PostgreSQL would first read every player's best.
        .alias(best=Subquery(stands.values("pk")[:1]))
        .filter(~Q(contest="") | Q(best__isnull=False), score__player__status=Status.MEMBER)
        .exclude(score__game__secret_until__gt=now)
        .order_by("-at", "-pk")
        .values_list(
            *("kind", "contest", "at", "score__player_id", "score__player__username"),
            *("score__level", "score__mode", "score__time_ms", "score__game__public_id"),
            *("beaten__time_ms", "beaten__standing"),
        )
    )
    lines: dict[Hashable, Line] = {}
    for line in map(Line._make, rows[: LINES * FINISHERS_KEPT]):
        lines.setdefault((line.kind, line.contest or line.public_id), line)
    return list(lines.values())[:LINES]


def push() -> None:
    publishing.refresh_after_commit(TOPIC)
