"""Rankings by 3BV/s and by efficiency, and Overall, filled from the scores that there are.

Each statement fills one kind of ranking for every level and player. Days and weeks that are over
are never shown, so they are left out.
"""

from datetime import UTC, date, datetime, time, timedelta
from itertools import product

from django.apps.registry import Apps
from django.db import migrations, models
from django.db.backends.base.schema import BaseDatabaseSchemaEditor
from django.utils import timezone

INTO = """
    INSERT INTO leaderboard_best (ranking, period_start, player_id, score_id, sort_key, achieved_at)
"""
# For each measure, what a win spent on its 3BV, and the least 3BV that is ranked.
MEASURES = {"rate": ("score.time_ms", 1), "efficiency": ("game.move_count", 15)}
BEST_OF_EACH = """
    SELECT level || '.' || mode || %s, %s, player_id, id, sort_key, achieved_at FROM (
        SELECT *, row_number() OVER (
            PARTITION BY player_id, level, mode ORDER BY sort_key, achieved_at, id
        ) AS place FROM (
            SELECT score.id, score.player_id, score.level, score.mode, score.achieved_at,
                CAST({spent} AS bigint) * 1000000 / game.bbbv AS sort_key
            FROM leaderboard_score score JOIN games_game game ON game.id = score.game_id
            WHERE score.ranked AND score.standing = 'counted' AND (score.flagless OR %s)
                AND score.achieved_at >= %s AND score.achieved_at < %s
                AND {spent} > 0 AND game.bbbv >= %s
        ) wins
    ) placed WHERE place = 1
"""
SUMS = """
    SELECT %s, period_start, player_id, score_id, total, achieved_at FROM (
        SELECT *, sum(sort_key) OVER own AS total, count(*) OVER own AS levels,
            row_number() OVER (own ORDER BY achieved_at DESC, score_id DESC) AS place
        FROM leaderboard_best WHERE ranking IN (%s, %s, %s) AND period_start = %s
        WINDOW own AS (PARTITION BY player_id)
    ) summed WHERE levels = 3 AND place = 1
"""


def periods() -> dict[str, tuple[date, date]]:
    """The first day of each current period, and the day after its last."""
    today = timezone.now().astimezone(UTC).date()
    monday = today - timedelta(days=today.weekday())
    return {
        "today": (today, today + timedelta(days=1)),
        "week": (monday, monday + timedelta(days=7)),
        "all": (date(1970, 1, 1), date.max),
    }


def fill(apps: Apps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    adapt = schema_editor.connection.ops
    for (period, days), flags in product(periods().items(), ("any", "flagless")):
        start = adapt.adapt_datefield_value(days[0])
        span = [adapt.adapt_datetimefield_value(datetime.combine(day, time(), UTC)) for day in days]
        for mode in ("classic", "no-guess"):
            levels = ("overall", "easy", "medium", "hard")
            keys = [f"{level}.{mode}.{period}.{flags}" for level in levels]
            schema_editor.execute(INTO + SUMS, [*keys, start])
        for by, (spent, least_bbbv) in MEASURES.items():
            schema_editor.execute(
                INTO + BEST_OF_EACH.format(spent=spent),
                [f".{period}.{flags}.{by}", start, flags == "any", *span, least_bbbv],
            )
    # PostgreSQL will not index a table whose new rows still await their foreign key checks.
    schema_editor.connection.check_constraints(["leaderboard_best"])


def empty(apps: Apps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    bests = apps.get_model("leaderboard", "Best").objects.using(schema_editor.connection.alias)
    bests.filter(ranking__regex=r"^overall\.|\.(rate|efficiency)$").delete()


class Migration(migrations.Migration):
    dependencies = [
        ("leaderboard", "0002_doubted_scores"),
    ]

    operations = [
        # Building the index afterwards is quicker than keeping it in order meanwhile.
        migrations.RemoveIndex(model_name="best", name="best_in_rank_order"),
        migrations.RenameField(model_name="best", old_name="time_ms", new_name="sort_key"),
        migrations.AlterField(
            model_name="best", name="ranking", field=models.CharField(max_length=48)
        ),
        migrations.RunPython(fill, empty),
        migrations.AddIndex(
            model_name="best",
            index=models.Index(
                fields=["ranking", "period_start", "sort_key", "achieved_at", "player"],
                name="best_in_rank_order",
            ),
        ),
    ]
