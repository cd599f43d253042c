"""Marks the players whose deletion release 1.0 began and did not finish. They look banned.

Only a deletion removes a game's moves and leaves the game, or logs "delete" with the name of a
player who still exists. A deleted score is logged as "delete" too, but with its level and time.
Whoever a moderator last banned or let back in is kept.
"""

from typing import Any

from django.db import migrations
from django.db.models import Exists, OuterRef, Q
from django.utils import timezone


def mark(apps: Any, schema_editor: Any) -> None:
    players = apps.get_model("accounts", "Player").objects.using(schema_editor.connection.alias)
    moves = apps.get_model("games", "Move").objects.filter(game=OuterRef("pk"))
    for player in players.filter(is_active=False):
        on_the_account = Q(action__in=["ban", "unban"]) | Q(action="delete", detail=player.username)
        last = player.decisions.filter(on_the_account).order_by("pk").last()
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
