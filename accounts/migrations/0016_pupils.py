import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("accounts", "0015_no_new_lookalikes"),
        ("auth", "0012_alter_user_first_name_max_length"),
    ]

    operations = [
        migrations.AlterModelOptions(
            name="player",
            options={
                "permissions": [("add_pupils", "Can add pupils")],
                "verbose_name": "player",
                "verbose_name_plural": "players",
            },
        ),
        migrations.AddField(
            model_name="player",
            name="teacher",
            field=models.ForeignKey(
                editable=False,
                null=True,
                on_delete=django.db.models.deletion.PROTECT,
                related_name="pupils",
                to=settings.AUTH_USER_MODEL,
            ),
        ),
        migrations.AlterField(
            model_name="player",
            name="status",
            field=models.CharField(
                choices=[
                    ("member", "Member"),
                    ("pupil", "Pupil"),
                    ("guest", "Guest"),
                    ("banned", "Banned"),
                    ("deleted", "Deleted"),
                ],
                default="member",
                editable=False,
                max_length=8,
                verbose_name="status",
            ),
        ),
        migrations.AddConstraint(
            model_name="player",
            constraint=models.CheckConstraint(
                condition=models.Q(
                    models.Q(("teacher", None), models.Q(("status", "pupil"), _negated=True)),
                    models.Q(("status__in", ("pupil", "banned")), ("teacher__isnull", False)),
                    _connector="OR",
                ),
                name="only_pupils_have_teachers",
            ),
        ),
    ]
