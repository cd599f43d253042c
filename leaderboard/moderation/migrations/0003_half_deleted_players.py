"""Marks the players whose deletion release 1.0 began and did not finish. They look banned.

Only a deletion removes a game's moves and leaves the game, or logs "delete" beside a player who
still exists. Whoever a moderator has ever let back in may have played on, and is kept.
"""

from typing import Any

from django.db import migrations
from django.db.models import Exists, OuterRef
from django.utils import timezone


def mark(apps: Any, schema_editor: Any) -> None:
    players = apps.get_model("accounts", "Player").objects.using(schema_editor.connection.alias)
    moves = apps.get_model("games", "Move").objects.filter(game=OuterRef("pk"))
    for player in players.filter(is_active=False):
        last = player.decisions.filter(action__in=["unban", "delete"]).order_by("pk").last()
        has_lost_moves = player.games.filter(~Exists(moves), move_count__gt=0).exists()
        if last.action == "delete" if last else has_lost_moves:
            players.filter(pk=player.pk).update(deleted_at=timezone.now())


class Migration(migrations.Migration):
    dependencies = [
        ("accounts", "0003_deleted_at"),
        ("games", "0001_initial"),
        ("moderation", "0002_name_reports"),
    ]

    operations = [migrations.RunPython(mark, migrations.RunPython.noop)]
