import django.db.models.deletion
import django.utils.timezone
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("leaderboard", "0001_initial"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="QueuedScore",
            fields=[],
            options={
                "verbose_name": "score in the queue",
                "verbose_name_plural": "scores in the queue",
                "proxy": True,
                "default_permissions": ["view"],
                "indexes": [],
                "constraints": [],
            },
            bases=("leaderboard.score",),
        ),
        migrations.CreateModel(
            name="Decision",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "made_at",
                    models.DateTimeField(default=django.utils.timezone.now, verbose_name="when"),
                ),
                ("moderator", models.CharField(max_length=20, verbose_name="who")),
                (
                    "action",
                    models.CharField(
                        choices=[
                            ("approve", "Approve"),
                            ("hide", "Hide"),
                            ("restore", "Restore"),
                            ("ban", "Ban"),
                            ("unban", "Unban"),
                            ("rename", "Rename"),
                            ("reset-link", "Reset link"),
                            ("delete", "Delete"),
                        ],
                        max_length=10,
                        verbose_name="action",
                    ),
                ),
                ("detail", models.CharField(blank=True, max_length=100, verbose_name="what")),
                ("reason", models.CharField(max_length=500, verbose_name="why")),
                (
                    "player",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="decisions",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "score",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="decisions",
                        to="leaderboard.score",
                    ),
                ),
            ],
            options={
                "verbose_name": "log entry",
                "verbose_name_plural": "log entries",
                "permissions": [
                    ("judge_scores", "Can approve, hide and restore scores"),
                    ("judge_players", "Can ban, unban and rename players, and issue reset links"),
                ],
                "default_permissions": ["view"],
            },
        ),
    ]
