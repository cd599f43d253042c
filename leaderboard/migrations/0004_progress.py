"""What a profile shows of progress: each win's 3BV/s, and how the last starts ended."""

from collections import defaultdict
from itertools import groupby
from operator import itemgetter

from django.apps.registry import Apps
from django.db import migrations, models
from django.db.backends.base.schema import BaseDatabaseSchemaEditor

RATES = """
    UPDATE leaderboard_score SET rate = (
        SELECT bbbv * 1000.0 / leaderboard_score.time_ms FROM games_game WHERE id = game_id
    ) WHERE time_ms > 0
"""
STORE = "UPDATE leaderboard_tally SET recent = %s WHERE id = %s"


def fill_recent(apps: Apps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    alias = schema_editor.connection.alias
    tallies = apps.get_model("leaderboard", "Tally").objects.using(alias)
    columns = ("player_id", "level", "mode", "pk", "restarts")
    known = {row[:3]: row[3:] for row in tallies.values_list(*columns).iterator()}
    games = apps.get_model("games", "Game").objects.using(alias)
    ended = games.filter(kind="solo", status__in=("won", "lost", "abandoned"))
    rows = ended.order_by("player_id", "-pk").values_list(*columns[:3], "status").iterator()
    filled = []
    for _, of_player in groupby(rows, itemgetter(0)):
        ends = defaultdict(list)
        for *board, status in of_player:
            ends[tuple(board)].append({"won": "w", "lost": "l"}.get(status, "r"))
        for board in ends.keys() & known.keys():
            (pk, restarts), recent = known[board], "".join(ends[board])
            if recent.count("r") < restarts:
                # Older restarts were pruned, and the games between them would flatter the player.
                recent = recent[: recent.rfind("r") + 1]
            filled.append((recent[:100], pk))
    with schema_editor.connection.cursor() as cursor:
        cursor.executemany(STORE, filled)


class Migration(migrations.Migration):
    dependencies = [("leaderboard", "0003_more_rankings")]

    operations = [
        migrations.AddField(
            model_name="score",
            name="rate",
            field=models.FloatField(db_default=0, default=0, editable=False, verbose_name="3BV/s"),
        ),
        migrations.AddField(
            model_name="tally",
            name="recent",
            field=models.CharField(blank=True, db_default="", default="", max_length=100),
        ),
        migrations.AddIndex(
            model_name="score",
            index=models.Index(fields=["player", "level", "mode", "time_ms"], name="score_by_time"),
        ),
        migrations.AddIndex(
            model_name="score",
            index=models.Index(fields=["player", "level", "mode", "rate"], name="score_by_rate"),
        ),
        # Last, because PostgreSQL alters no table whose rows have checks waiting.
        migrations.RunSQL(RATES, migrations.RunSQL.noop),
        migrations.RunPython(fill_recent, migrations.RunPython.noop),
    ]
