from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("leaderboard", "0005_translated_names")]

    operations = [
        migrations.AddField(
            "score", "suspected_at", models.DateTimeField(editable=False, null=True)
        ),
        # The moderation app takes over the table as it is.
        migrations.SeparateDatabaseAndState(state_operations=[migrations.DeleteModel("Report")]),
    ]
