from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0008_teams"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.AddField(
            model_name="game",
            name="is_withheld",
            field=models.BooleanField(db_default=False, default=False, editable=False),
        ),
        migrations.AlterField(
            model_name="game",
            name="kind",
            field=models.CharField(
                choices=[
                    ("solo", "Solo"),
                    ("daily", "Daily board"),
                    ("race", "Race"),
                    ("ghost", "Challenge"),
                    ("practice", "Practice"),
                    ("lesson", "Lesson"),
                    ("coop", "Co-op"),
                    ("imported", "Imported"),
                ],
                default="solo",
                max_length=8,
                verbose_name="kind",
            ),
        ),
        migrations.AddIndex(
            model_name="game",
            index=models.Index(
                condition=models.Q(("kind", "imported")),
                fields=["player", "id"],
                name="game_imported",
            ),
        ),
    ]
