"""The all-time top 3 of every level and mode, read together.

Each visit to the landing page asks for them, and the ORM would take far longer to build the
queries than they take to run.
"""

from accounts.models import Player, Status
from games.models import Game
from leaderboard.models import Best, Scope, Score
from leaderboard.rankings.entries import Entry
from leaderboard.rankings.ranking import ALL_TIME, ALL_TIME_START, TOP, Ranking
from leaderboard.rankings.ranks import ORDER

_BESTS, _PLAYERS = Best._meta.db_table, Player._meta.db_table
_ONE_TOP3 = f"""
    SELECT id FROM (
        SELECT best.id FROM {_BESTS} best JOIN {_PLAYERS} player ON player.id = player_id
        WHERE scope = {Scope.SITE} AND ranking = %s AND period_start = '{ALL_TIME_START}'
        AND player.status = '{Status.MEMBER}' ORDER BY {", ".join(ORDER)} LIMIT {TOP}
    ) AS top3
"""
_LEADERS = f"""
    SELECT best.*, player.username AS name, score.time_ms,
        game.public_id, game.bbbv, game.move_count AS clicks
    FROM {_BESTS} best
    JOIN {_PLAYERS} player ON player.id = best.player_id
    JOIN {Score._meta.db_table} score ON score.id = best.score_id
    JOIN {Game._meta.db_table} game ON game.id = score.game_id
    WHERE best.id IN ({" UNION ALL ".join([_ONE_TOP3] * len(ALL_TIME))})
    ORDER BY {", ".join(f"best.{column}" for column in ORDER)}
"""


def leaders() -> dict[Ranking, tuple[Entry, ...]]:
    found: dict[str, list[Entry]] = {ranking.key: [] for ranking in ALL_TIME}
    for best in Best.objects.raw(_LEADERS, list(found)):
        ahead = found[best.ranking]
        win = best.time_ms, best.achieved_at, best.public_id, best.bbbv, best.clicks
        ahead.append(Entry(len(ahead) + 1, best.player_id, best.name, *win))
    return {ranking: tuple(found[ranking.key]) for ranking in ALL_TIME}
