from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("leaderboard", "0001_initial"),
    ]

    operations = [
        migrations.AddField(
            model_name="score",
            name="is_doubted",
            field=models.BooleanField(
                db_default=False, default=False, verbose_name="counts, but waits for a moderator"
            ),
        ),
        migrations.AlterField(
            model_name="score",
            name="hold_reason",
            field=models.CharField(
                blank=True,
                choices=[
                    ("time", "Far faster than the world record"),
                    ("rate", "A rate that no hand sustains"),
                    ("rhythm", "Timing as even as a metronome"),
                    ("distance", "Long moves take no longer than short ones"),
                ],
                max_length=8,
                verbose_name="held because",
            ),
        ),
        migrations.AddIndex(
            model_name="score",
            index=models.Index(
                condition=models.Q(("is_doubted", True)), fields=["id"], name="doubted_scores"
            ),
        ),
    ]
