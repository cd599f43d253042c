from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("accounts", "0002_renamed_from")]

    operations = [
        migrations.AddField(
            model_name="player",
            name="deleted_at",
            field=models.DateTimeField(editable=False, null=True),
        ),
    ]
