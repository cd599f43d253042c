"""Finding a rank, by counting the rows ahead of it.

It is plain SQL for the sake of the comparison of three columns at once, which both databases answer
from a range of the index without testing each row. The few banned players are then taken off.
"""

from datetime import UTC, date, datetime
from itertools import accumulate, pairwise

from django.db import connection
from django.db.models import Q

from accounts.models import Player, Status
from leaderboard.models import Best, BestQuerySet, Scope

# The columns that order a ranking, and their values in one row.
ORDER = ("sort_key", "achieved_at", "player_id")
Order = tuple[int, datetime, int]

_ROW = f"({', '.join(ORDER)})"
_RANGE = f"""
    FROM {Best._meta.db_table} WHERE scope = {Scope.SITE} AND ranking = %s AND period_start = %s
    AND {_ROW} >= (%s, %s, %s) AND {_ROW} < (%s, %s, %s)
"""
_BETWEEN = f"""
    (SELECT count(*) {_RANGE}) - (
        SELECT count((SELECT 1 {_RANGE} AND player_id = banned.id))
        FROM {Player._meta.db_table} banned
        WHERE NOT status = '{Status.MEMBER}' AND NOT status = '{Status.GUEST}'
        AND NOT status = '{Status.PUPIL}'
    )
"""


def before_any(sort_key: int) -> Order:
    """A place ahead of every row with this sort key."""
    return sort_key, datetime(1970, 1, 1, tzinfo=UTC), 0


def ranks_of(ranking_key: str, period_start: date, orders: list[Order]) -> list[int]:
    """The rank at each of these places, best first. Together they cost as much as the last."""
    if not orders:
        return []
    ranking = [ranking_key, connection.ops.adapt_datefield_value(period_start)]
    bounds = [
        [sort_key, connection.ops.adapt_datetimefield_value(at), player_id]
        for sort_key, at, player_id in (before_any(-1), *orders)
    ]
    values = [value for low, high in pairwise(bounds) for value in [*ranking, *low, *high] * 2]
    with connection.cursor() as cursor:
        cursor.execute(f"SELECT {', '.join([_BETWEEN] * len(orders))}", values)
        return [ahead + 1 for ahead in accumulate(cursor.fetchone())]


def players_around(in_order: BestQuerySet, player_id: int, ahead: int, onward: int) -> list[int]:
    """That many players ahead of this one, and that many from them on. Empty if they have left."""
    own = in_order.filter(player_id=player_id).values_list("sort_key", "achieved_at").first()
    if own is None:
        return []
    sort_key, at = own
    is_ahead = (
        Q(sort_key__lt=sort_key)
        | Q(sort_key=sort_key, achieved_at__lt=at)
        | Q(sort_key=sort_key, achieved_at=at, player_id__lt=player_id)
    )
    players = in_order.values_list("player_id", flat=True)
    # The plain bounds tell the database where in the index to begin.
    return [
        *players.filter(is_ahead, sort_key__lte=sort_key).reverse()[:ahead],
        *players.filter(~is_ahead, sort_key__gte=sort_key)[:onward],
    ]
