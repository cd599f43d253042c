import django.db.models.deletion
from django.apps.registry import Apps
from django.db import migrations, models
from django.db.backends.base.schema import BaseDatabaseSchemaEditor


def describe_boards(apps: Apps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    """A board's origin held its topic, and then its lost game or the word "repeated"."""
    alias = schema_editor.connection.alias
    exercises = apps.get_model("lessons", "Exercise").objects.using(alias)
    losses = apps.get_model("lessons", "Loss").objects.using(alias)
    boards = apps.get_model("games", "Game").objects.using(alias).filter(kind="lesson")
    for pk, origin, status in list(boards.values_list("pk", "origin", "status")):
        topic, _, rest = origin.partition(" ")
        is_drill = topic == "your-games"
        loss = losses.filter(game__public_id=rest).first() if is_drill else None
        # A lesson's board was counted as it was won.
        credit = "earned" if status == "won" and not is_drill else "open"
        credit = "mines-seen" if rest == "repeated" else credit
        exercises.create(game_id=pk, topic=topic, loss=loss, credit=credit)


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0007_translated_names"),
        ("lessons", "0001_initial"),
    ]

    operations = [
        migrations.CreateModel(
            name="Exercise",
            fields=[
                (
                    "game",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        related_name="exercise",
                        serialize=False,
                        to="games.game",
                    ),
                ),
                ("topic", models.CharField(max_length=32)),
                (
                    "credit",
                    models.CharField(
                        choices=[
                            ("open", "open"),
                            ("earned", "earned"),
                            ("lucky", "lucky"),
                            ("mines-seen", "mines-seen"),
                            ("answer-seen", "answer-seen"),
                            ("no-flag", "no-flag"),
                            ("no-chord", "no-chord"),
                            ("no-click-saved", "no-click-saved"),
                        ],
                        default="open",
                        max_length=16,
                    ),
                ),
                (
                    "loss",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="drills",
                        to="lessons.loss",
                    ),
                ),
            ],
        ),
        migrations.RunPython(describe_boards, migrations.RunPython.noop),
    ]
