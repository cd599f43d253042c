import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("leaderboard", "0001_initial"),
    ]

    operations = [
        migrations.CreateModel(
            name="Highlight",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "kind",
                    models.CharField(
                        choices=[
                            ("record", "New record"),
                            ("best", "Personal best"),
                            ("daily", "Daily winner"),
                            ("race", "Race winner"),
                        ],
                        max_length=6,
                    ),
                ),
                ("at", models.DateTimeField(db_index=True)),
                ("contest", models.CharField(blank=True, db_default="", default="", max_length=32)),
                (
                    "beaten",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to="leaderboard.score",
                    ),
                ),
                (
                    "score",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="highlight",
                        to="leaderboard.score",
                    ),
                ),
            ],
        ),
    ]
