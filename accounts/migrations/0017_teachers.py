from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("accounts", "0016_pupils"),
    ]

    operations = [
        migrations.AlterModelOptions(
            name="player",
            options={"verbose_name": "player", "verbose_name_plural": "players"},
        ),
        migrations.AddField(
            model_name="player",
            name="is_released",
            field=models.BooleanField(db_default=False, default=False, editable=False),
        ),
        migrations.AddField(
            model_name="player",
            name="is_teacher",
            field=models.BooleanField(
                db_default=False, default=False, verbose_name="may add pupils"
            ),
        ),
    ]
