from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("lessons", "0002_exercises"),
    ]

    operations = [
        migrations.AddField(
            model_name="exercise",
            name="hinted_move",
            field=models.PositiveIntegerField(db_default=0, default=0),
        ),
        migrations.AddField(
            model_name="exercise",
            name="mistaken_move",
            field=models.PositiveIntegerField(db_default=0, default=0),
        ),
        migrations.AddField(
            model_name="progress",
            name="finished_at",
            field=models.DateTimeField(null=True),
        ),
        migrations.AddField(
            model_name="progress",
            name="hints",
            field=models.PositiveIntegerField(db_default=0, default=0),
        ),
        migrations.AddField(
            model_name="progress",
            name="mistakes",
            field=models.PositiveIntegerField(db_default=0, default=0),
        ),
    ]
