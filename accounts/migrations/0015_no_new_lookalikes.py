"""Works out the keys of names again, and numbers apart the names that look alike."""

from collections import Counter
from typing import Any

from django.db import migrations, models

import accounts.names


def refill_keys(apps: Any, schema_editor: Any) -> None:
    connection = schema_editor.connection
    players = apps.get_model("accounts", "Player")._base_manager.using(connection.alias)
    earlier: Counter[str] = Counter()
    rows = []
    stored = players.order_by("pk").values_list("pk", "username", "name_key", "name_looks")
    for pk, name, *old_keys in stored:
        key, looks = accounts.names.key(name), accounts.names.lookalike_key(name)
        if earlier[looks] or [key, looks] != old_keys:
            rows.append((key, looks, earlier[looks], pk))
        earlier[looks] += 1
    with connection.cursor() as cursor:
        cursor.executemany(
            "UPDATE accounts_player SET name_key = %s, name_looks = %s, lookalike_number = %s"
            " WHERE id = %s",
            rows,
        )
    # PostgreSQL alters no table that has checks waiting.
    connection.check_constraints(["accounts_player"])


class Migration(migrations.Migration):
    dependencies = [("accounts", "0014_merges_into")]

    operations = [
        migrations.AddField(
            "player",
            "lookalike_number",
            models.PositiveIntegerField(db_default=0, default=0, editable=False),
        ),
        migrations.AlterField("player", "name_looks", models.TextField(editable=False)),
        migrations.RunPython(refill_keys, migrations.RunPython.noop),
        migrations.AddConstraint(
            "player",
            models.UniqueConstraint(
                fields=["name_looks", "lookalike_number"], name="no_new_lookalikes"
            ),
        ),
    ]
