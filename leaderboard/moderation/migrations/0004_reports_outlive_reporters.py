from django.conf import settings
from django.db import migrations, models
from django.utils import timezone

# As the leaderboard app made its table.
REPORT = migrations.CreateModel(
    "Report",
    fields=[
        (
            "id",
            models.BigAutoField(
                auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
            ),
        ),
        ("reason", models.CharField("reason", max_length=500)),
        ("created_at", models.DateTimeField("reported at", default=timezone.now)),
        ("is_open", models.BooleanField("waits for a moderator", default=True)),
        (
            "reporter",
            models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="reports"),
        ),
        (
            "score",
            models.ForeignKey(
                "leaderboard.score", models.CASCADE, related_name="reports", db_index=False
            ),
        ),
    ],
    options={
        "db_table": "leaderboard_report",
        "default_permissions": (),
        "constraints": [
            models.UniqueConstraint(fields=["score", "reporter"], name="one_report_a_reporter")
        ],
        "indexes": [
            models.Index(fields=["score"], condition=models.Q(is_open=True), name="open_reports")
        ],
    },
)


class Migration(migrations.Migration):
    dependencies = [
        ("leaderboard", "0006_waiting_scores"),
        ("moderation", "0003_half_deleted_players"),
    ]

    operations = [
        migrations.SeparateDatabaseAndState(state_operations=[REPORT]),
        migrations.AlterField(
            "report",
            "reporter",
            models.ForeignKey(
                settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="reports"
            ),
        ),
        migrations.AlterField(
            "namereport",
            "reporter",
            models.ForeignKey(
                settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="reported_names"
            ),
        ),
    ]
