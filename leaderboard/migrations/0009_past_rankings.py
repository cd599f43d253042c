"""Every day and week keeps its bests, filled from the scores that there are.

Each statement fills one kind of ranking for every level, player and period.
"""

from itertools import product

from django.apps.registry import Apps
from django.db import migrations, models
from django.db.backends.base.schema import BaseDatabaseSchemaEditor

INTO = """
    INSERT INTO leaderboard_best (ranking, period_start, player_id, score_id, sort_key, achieved_at)
"""
STARTS = {
    "sqlite": {
        "today": "substr(score.achieved_at, 1, 10)",
        "week": "date(substr(score.achieved_at, 1, 10), '-6 days', 'weekday 1')",
    },
    "postgresql": {
        "today": "CAST(score.achieved_at AT TIME ZONE 'UTC' AS date)",
        "week": "CAST(date_trunc('week', score.achieved_at AT TIME ZONE 'UTC') AS date)",
    },
}
# By the end of a ranking's key: its sort key, and the wins that have one.
MEASURES = {
    "": ("score.time_ms", "TRUE"),
    ".rate": ("score.time_ms * 1000000 / game.bbbv", "score.time_ms > 0 AND game.bbbv > 0"),
    ".efficiency": (
        "CAST(game.move_count AS bigint) * 1000000 / game.bbbv",
        "game.move_count > 0 AND game.bbbv >= 15",
    ),
}
BEST_OF_EACH = """
    SELECT level || '.' || mode || %s, period_start, player_id, id, sort_key, achieved_at FROM (
        SELECT *, row_number() OVER (
            PARTITION BY player_id, level, mode, period_start ORDER BY sort_key, achieved_at, id
        ) AS place FROM (
            SELECT score.id, score.player_id, score.level, score.mode, score.achieved_at,
                {start} AS period_start, {sort_key} AS sort_key
            FROM leaderboard_score score JOIN games_game game ON game.id = score.game_id
            WHERE score.ranked AND score.standing = 'counted' AND (score.flagless OR %s)
                AND {is_ranked}
        ) wins
    ) placed WHERE place = 1
"""
SUMS = """
    SELECT %s, period_start, player_id, score_id, total, achieved_at FROM (
        SELECT *, sum(sort_key) OVER own AS total, count(*) OVER own AS levels,
            row_number() OVER (own ORDER BY achieved_at DESC, score_id DESC) AS place
        FROM leaderboard_best WHERE ranking IN (%s, %s, %s)
        WINDOW own AS (PARTITION BY player_id, period_start)
    ) summed WHERE levels = 3 AND place = 1
"""


def fill(apps: Apps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    schema_editor.execute("DELETE FROM leaderboard_best WHERE ranking NOT LIKE %s", ["%.all.%"])
    starts = STARTS[schema_editor.connection.vendor]
    for (period, start), flags in product(starts.items(), ("any", "flagless")):
        for by, (sort_key, is_ranked) in MEASURES.items():
            bests = BEST_OF_EACH.format(start=start, sort_key=sort_key, is_ranked=is_ranked)
            schema_editor.execute(INTO + bests, [f".{period}.{flags}{by}", flags == "any"])
        for mode in ("classic", "no-guess"):
            levels = ("overall", "easy", "medium", "hard")
            keys = [f"{level}.{mode}.{period}.{flags}" for level in levels]
            schema_editor.execute(INTO + SUMS, keys)
    # PostgreSQL will not index a table whose new rows still await their foreign key checks.
    schema_editor.connection.check_constraints(["leaderboard_best"])


def keep_the_latest(apps: Apps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    bests = apps.get_model("leaderboard", "Best").objects.using(schema_editor.connection.alias)
    same = {name: models.OuterRef(name) for name in ("player", "ranking")}
    later = bests.filter(**same, period_start__gt=models.OuterRef("period_start"))
    bests.filter(models.Exists(later)).delete()


class Migration(migrations.Migration):
    dependencies = [
        ("leaderboard", "0008_unjudged_wins"),
    ]

    operations = [
        # Building the indexes afterwards is quicker than keeping them in order meanwhile.
        migrations.RemoveIndex(model_name="best", name="best_in_rank_order"),
        migrations.RemoveConstraint(model_name="best", name="one_best_a_ranking"),
        migrations.AddField(
            model_name="best",
            name="scope",
            field=models.PositiveSmallIntegerField(
                choices=[(0, "Site"), (1, "Groups Only")], db_default=0, default=0
            ),
        ),
        migrations.RunPython(fill, keep_the_latest),
        migrations.AddConstraint(
            model_name="best",
            constraint=models.UniqueConstraint(
                fields=("player", "ranking", "period_start"), name="one_best_a_period"
            ),
        ),
        migrations.AddIndex(
            model_name="best",
            index=models.Index(
                fields=["scope", "ranking", "period_start", "sort_key", "achieved_at", "player"],
                name="best_in_rank_order",
            ),
        ),
    ]
