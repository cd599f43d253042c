from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [("accounts", "0013_status_alone")]

    operations = [
        migrations.RenameField(model_name="player", old_name="heir", new_name="merges_into")
    ]
