from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("accounts", "0012_status"),
        ("auth", "0012_alter_user_first_name_max_length"),
    ]

    operations = [
        migrations.RemoveIndex(
            model_name="player",
            name="banned_players",
        ),
        migrations.RemoveField(
            model_name="player",
            name="deleted_at",
        ),
        migrations.RemoveField(
            model_name="player",
            name="is_active",
        ),
        migrations.AddIndex(
            model_name="player",
            index=models.Index(
                condition=models.Q(
                    models.Q(("status", "member"), _negated=True),
                    models.Q(("status", "guest"), _negated=True),
                ),
                fields=["id"],
                name="removed_players",
            ),
        ),
    ]
