"""Fills an SQLite database with players, wins and bests, in bulk SQL.

Every win is on classic Easy and in the last 30 days, so that one ranking holds every player.
"""

from datetime import datetime

from django.db import connection, transaction
from django.db.models import Model

from accounts.models import Player
from games.models import Game
from leaderboard.models import Best, Report, Score, Tally
from leaderboard.rankings import Period, rankings_of

SCORES_A_PLAYER = 10
_PERIOD_STARTS = {
    Period.TODAY: "date(achieved_at)",
    Period.WEEK: "date(achieved_at, '-6 days', 'weekday 1')",
    Period.ALL: "'1970-01-01'",
}


def fill(scores: int, now: datetime) -> None:
    players = scores // SCORES_A_PLAYER
    connection.cursor().execute("PRAGMA cache_size = -500000")
    with connection.constraint_checks_disabled(), transaction.atomic():
        _insert(Player, _numbers(players), id="n", username="'p' || n", email="n || '@example.org'")
        _insert_wins(scores, players, now)
        _insert(
            Tally,
            f"FROM {Player._meta.db_table}",
            player_id="id",
            level="'easy'",
            mode="'classic'",
            wins=str(SCORES_A_PLAYER),
        )
        _insert_bests()
    _check_bests(players)


def _insert_wins(scores: int, players: int, now: datetime) -> None:
    _insert(
        Game,
        _numbers(scores),
        id="n",
        public_id="printf('%016x', n)",
        handle="printf('%016x', n)",
        # Each player's games lie scattered among the others', as they would.
        player_id=f"n % {players} + 1",
        level="'easy'",
        width="9",
        height="9",
        mine_count="10",
        ranked="1",
        bbbv="15",
        move_count="20",
        status="'won'",
        mines="printf('%.81c', '.')",
        tiles="printf('%.81c', '0')",
        time_ms="20000 + n * 2654435761 % 4294967291 % 100000",
        finished_at=f"datetime({int(now.timestamp())} - n * 7919 % (30 * 86400), 'unixepoch')",
    )
    _insert(
        Score,
        f"FROM {Game._meta.db_table}",
        **{column: column for column in ("id", "player_id", "level", "mode", "time_ms")},
        game_id="id",
        flagless="id % 3 = 0",
        achieved_at="finished_at",
        standing="iif(id % 997 = 0, 'held', 'counted')",
    )
    reported = f"FROM {Score._meta.db_table} WHERE id % 1009 = 0"
    _insert(Report, reported, score_id="id", reporter_id="1", reason="'Too quick'")


def _insert_bests() -> None:
    for ranking in rankings_of("easy", "classic"):
        start = _PERIOD_STARTS[ranking.period]
        # SQLite gives the other columns of the row in which it found the minimum.
        best_first = f"printf('%d %09d %s', 9999999 - julianday({start}), time_ms, achieved_at)"
        _insert(
            Best,
            f"FROM (SELECT *, min({best_first}) FROM {Score._meta.db_table}"
            " INDEXED BY score_of_player"
            f" WHERE standing = 'counted' AND flagless >= {ranking.flagless:d} GROUP BY player_id)",
            **{column: column for column in ("player_id", "time_ms", "achieved_at")},
            ranking=f"'{ranking.key}'",
            period_start=start,
            score_id="id",
        )


def _check_bests(players: int) -> None:
    """The bulk SQL must have stored what the site itself would."""
    for player_id in range(1, players, players // 20):
        stored = Best.objects.filter(player_id=player_id).order_by("ranking").values()
        before = list(stored.all())
        for score in Score.objects.filter(player_id=player_id):
            score.save()
        if not before or before != list(stored.all()):
            raise AssertionError(f"The bests of player {player_id} are not the site's.")


def _numbers(count: int) -> str:
    series = f"SELECT 1 UNION ALL SELECT n + 1 FROM series WHERE n < {count}"
    return f"FROM (WITH RECURSIVE series(n) AS ({series}) SELECT n FROM series)"


def _insert(model: type[Model], source: str, **columns: str) -> None:
    """Insert a row for each of `source`. `columns` are SQL; other fields get their defaults."""
    defaults = {
        field.column: field.get_db_prep_save(field.get_default(), connection)
        for field in model._meta.fields
        if field.column not in columns and not field.primary_key
    }
    names = ", ".join(f'"{name}"' for name in [*columns, *defaults])
    select = f"SELECT {', '.join([*columns.values(), *['?'] * len(defaults)])} {source}"
    # Straight to SQLite, because Django's cursor would take each % for a parameter.
    connection.connection.execute(
        f"INSERT INTO {model._meta.db_table} ({names}) {select}", list(defaults.values())
    )
