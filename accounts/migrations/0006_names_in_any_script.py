from django.apps.registry import Apps
from django.db import migrations, models
from django.db.backends.base.schema import BaseDatabaseSchemaEditor

import accounts.names


def fill_columns(apps: Apps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    connection = schema_editor.connection
    players = apps.get_model("accounts", "Player")._base_manager.using(connection.alias)
    rows = [
        (accounts.names.key(name), accounts.names.lookalike_key(name), pk)
        for pk, name in players.values_list("pk", "username")
    ]
    with connection.cursor() as cursor:
        cursor.executemany(
            "UPDATE accounts_player SET name_key = %s, name_looks = %s WHERE id = %s", rows
        )
    # PostgreSQL alters no table that has checks waiting.
    connection.check_constraints(["accounts_player"])


class Migration(migrations.Migration):
    dependencies = [("accounts", "0005_guests")]

    operations = [
        migrations.AddField("player", "name_key", models.TextField(null=True)),
        migrations.AddField("player", "name_looks", models.TextField(null=True)),
        migrations.RunPython(fill_columns, migrations.RunPython.noop),
        migrations.RemoveConstraint("player", "one_player_a_name"),
        migrations.AlterField("player", "name_key", models.TextField(editable=False, unique=True)),
        migrations.AlterField(
            "player", "name_looks", models.TextField(db_index=True, editable=False)
        ),
        migrations.AlterField(
            "player",
            "username",
            models.CharField(
                error_messages={
                    "max_length": "A name has 3 to 20 characters, or from 2 in Chinese, Japanese or Korean.",
                    "unique": "That name is taken.",
                },
                max_length=20,
                unique=True,
                validators=[accounts.names.check_username],
                verbose_name="username",
            ),
        ),
    ]
