"""Fills a database with players, wins and bests as release 1.0.0 kept them, and migrates it.

Every win is classic and from the last 30 days. Every player is on Easy, and a fifth on Overall.
"""

import time
from datetime import UTC, datetime
from itertools import product

from django.apps.registry import Apps
from django.db import connection, transaction
from django.db.migrations.executor import MigrationExecutor
from django.db.models import Model
from django.utils import timezone

from leaderboard.feed.models import Highlight
from leaderboard.models import Best, Score
from leaderboard.rankings.ranking import SUMMED, Period, Ranking
from leaderboard.scores import store

SCORES_A_PLAYER = 10
MORE_RANKINGS = ("leaderboard", "0003_more_rankings")


def build(scores: int) -> float:
    """Give the seconds that the migration to the rankings by rate, efficiency and Overall took."""
    executor = MigrationExecutor(connection)
    graph = executor.loader.graph
    earlier = sorted(set(graph.nodes) - set(graph.backwards_plan(MORE_RANKINGS)))
    plan = dict.fromkeys(node for target in earlier for node in graph.forwards_plan(target))
    state = executor.migrate(earlier, [(graph.nodes[node], False) for node in plan])
    _fill(state.apps, scores, timezone.now())
    moments = {}

    def note(action: str, migration: object = None, fake: bool = False) -> None:
        moments[action, migration] = time.perf_counter()

    MigrationExecutor(connection, note).migrate(graph.leaf_nodes())
    main = f"FROM leaderboard_best WHERE ranking = '{Ranking(SUMMED[0]).key}'"
    _insert(Highlight, main, score_id="score_id", at="achieved_at", kind="'best'")
    _settle()
    _check_bests(scores // SCORES_A_PLAYER)
    timed = graph.nodes[MORE_RANKINGS]
    return moments["apply_success", timed] - moments["apply_start", timed]


def _fill(apps: Apps, scores: int, now: datetime) -> None:
    players = scores // SCORES_A_PLAYER
    is_sqlite = connection.vendor == "sqlite"
    with connection.constraint_checks_disabled(), transaction.atomic():
        _run(
            "PRAGMA cache_size = -500000"
            if is_sqlite
            else "SET LOCAL session_replication_role = replica"
        )
        names = dict.fromkeys(("username", "name_key", "name_looks"), "'p' || n")
        player = apps.get_model("accounts", "Player")
        _insert(player, _numbers(players), **names, email="n || '@example.org'")
        _insert_wins(apps, scores, players, now)
        _insert(
            apps.get_model("leaderboard", "Tally"),
            "FROM leaderboard_score GROUP BY player_id, level, mode",
            **_same("player_id", "level", "mode"),
            wins="count(*)",
        )
        _insert_bests(apps, now)
    _settle()


def _insert_wins(apps: Apps, scores: int, players: int, now: datetime) -> None:
    # Each player's games lie scattered among the others', as they would.
    player, turn = f"(n % {players} + 1)", f"(n / {players})"
    seconds = f"{int(now.timestamp())} - n * 7919 % (30 * 86400)"
    is_sqlite = connection.vendor == "sqlite"
    _insert(
        apps.get_model("games", "Game"),
        _numbers(scores),
        public_id="'g' || (1000000000 + n)",
        handle="'g' || n",
        player_id=player,
        level=f"CASE WHEN {player} % 5 > 0 OR {turn} % 3 = 0 THEN 'easy'"
        f" WHEN {turn} % 3 = 1 THEN 'medium' ELSE 'hard' END",
        width="9",
        height="9",
        mine_count="10",
        ranked="TRUE",
        bbbv="10 + n * 31 % 23",
        move_count="20 + n * 17 % 37",
        status="'won'",
        mines=f"'{'.' * 81}'",
        tiles=f"'{'0' * 81}'",
        time_ms="20000 + n * 2654435761 % 4294967291 % 100000",
        finished_at=f"datetime({seconds}, 'unixepoch')"
        if is_sqlite
        else f"to_timestamp({seconds})",
    )
    _insert(
        apps.get_model("leaderboard", "Score"),
        "FROM games_game ORDER BY id",
        **_same("player_id", "level", "mode", "time_ms"),
        game_id="id",
        flagless="id % 7 < 2",
        achieved_at="finished_at",
        standing="CASE WHEN id % 997 = 0 THEN 'held' ELSE 'counted' END",
    )
    _insert(
        apps.get_model("leaderboard", "Report"),
        "FROM leaderboard_score WHERE id % 1009 = 0",
        score_id="id",
        reporter_id="1",
        reason="'Too quick'",
    )


def _insert_bests(apps: Apps, now: datetime) -> None:
    for period, flags in product(Period, ("any", "flagless")):
        start = period.start(now)
        since = connection.ops.adapt_datetimefield_value(
            datetime(start.year, start.month, start.day, tzinfo=UTC)
        )
        placed = f"""
            SELECT id, player_id, level, time_ms, achieved_at, row_number() OVER (
                PARTITION BY player_id, level ORDER BY time_ms, achieved_at
            ) AS place FROM leaderboard_score
            WHERE standing = 'counted' AND (flagless OR {flags == "any"})
                AND achieved_at >= '{since}'
        """
        _insert(
            apps.get_model("leaderboard", "Best"),
            f"FROM ({placed}) placed WHERE place = 1",
            **_same("player_id", "time_ms", "achieved_at"),
            ranking=f"level || '.classic.{period}.{flags}'",
            period_start=f"'{start}'",
            score_id="id",
        )


def _check_bests(players: int) -> None:
    """The bulk SQL and the migration must have stored what the site itself would."""
    for player_id in range(1, players, players // 20 + 1):
        bests = Best.objects.filter(player_id=player_id).order_by("ranking", "period_start")
        rows = bests.values_list("ranking", "period_start", "sort_key", "achieved_at")
        before = list(rows.all())
        for score in Score.objects.filter(player_id=player_id):
            store(score)
        if not before or before != list(rows):
            raise AssertionError(f"The bests of player {player_id} are not the site's.")


def _settle() -> None:
    """Leave the database as a running site has it: vacuumed, and with its usual cache."""
    if connection.vendor == "postgresql":
        _run("VACUUM ANALYZE")
    connection.close()


def _same(*columns: str) -> dict[str, str]:
    return {column: column for column in columns}


def _numbers(count: int) -> str:
    series = f"SELECT CAST(1 AS bigint) UNION ALL SELECT n + 1 FROM series WHERE n < {count}"
    return f"FROM (WITH RECURSIVE series(n) AS ({series}) SELECT n FROM series) numbers"


def _insert(model: type[Model], source: str, **columns: str) -> None:
    """Insert a row for each of `source`. `columns` are SQL; other fields get their defaults."""
    defaults = {
        field.column: field.get_db_prep_save(field.get_default(), connection)
        for field in model._meta.fields
        if field.column not in columns and not field.primary_key
    }
    names = ", ".join(f'"{name}"' for name in [*columns, *defaults])
    select = f"SELECT {', '.join([*columns.values(), *['?'] * len(defaults)])} {source}"
    select = select.replace("%", "%%").replace("?", "%s")
    _run(f"INSERT INTO {model._meta.db_table} ({names}) {select}", *defaults.values())


def _run(statement: str, *values: object) -> None:
    with connection.cursor() as cursor:
        cursor.execute(statement, values)
