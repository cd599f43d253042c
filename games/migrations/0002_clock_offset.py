from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0001_initial"),
    ]

    operations = [
        migrations.AddField(
            model_name="game",
            name="clock_offset_ms",
            field=models.BigIntegerField(db_default=0, default=0, editable=False),
        ),
        migrations.AddField(
            model_name="game",
            name="started_on",
            field=models.CharField(db_default="", default="", editable=False, max_length=64),
        ),
    ]
