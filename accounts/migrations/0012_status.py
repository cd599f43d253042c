from typing import Any

from django.db import migrations, models


def name_each_status(apps: Any, schema_editor: Any) -> None:
    players = apps.get_model("accounts", "Player").everyone.using(schema_editor.connection.alias)
    players.filter(is_active=False).update(status="banned")
    players.exclude(guest_seen_at=None).update(status="guest")
    players.exclude(deleted_at=None).update(status="deleted")


class Migration(migrations.Migration):
    dependencies = [
        ("accounts", "0011_banned_players"),
        # It reads the columns that the status replaces.
        ("moderation", "0003_half_deleted_players"),
    ]

    operations = [
        migrations.AlterModelManagers(name="player", managers=[("everyone", models.Manager())]),
        migrations.AddField(
            model_name="player",
            name="status",
            field=models.CharField(
                choices=[
                    ("member", "Member"),
                    ("guest", "Guest"),
                    ("banned", "Banned"),
                    ("deleted", "Deleted"),
                ],
                default="member",
                editable=False,
                max_length=8,
                verbose_name="status",
            ),
        ),
        migrations.RunPython(name_each_status),
    ]
