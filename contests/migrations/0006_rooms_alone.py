"""Drops the tables of races and parties, which are kinds of room from here on."""

from typing import Any

from django.db import migrations, models

LEVELS = [
    ("easy", "Easy"),
    ("medium", "Medium"),
    ("hard", "Hard"),
    ("field", "Field"),
    ("custom", "Custom"),
]


def room(related_name: str) -> Any:
    return models.ForeignKey(
        "contests.room", models.CASCADE, related_name=related_name, db_index=False
    )


class Migration(migrations.Migration):
    dependencies = [("contests", "0005_fill_rooms")]

    operations = [
        migrations.RemoveField("member", "party"),
        migrations.RemoveField("member", "nickname_key"),
        migrations.RemoveField("member", "is_removed"),
        migrations.AlterField("member", "room", room("members")),
        migrations.AlterField("member", "seen_at", models.DateTimeField()),
        migrations.AddConstraint(
            "member", models.UniqueConstraint(fields=["room", "player"], name="one_place_a_room")
        ),
        migrations.RemoveField("round", "party"),
        migrations.RemoveField("round", "race"),
        migrations.AlterField("round", "room", room("rounds")),
        migrations.AlterField("round", "level", models.CharField(choices=LEVELS, max_length=8)),
        migrations.AlterField("round", "opening", models.FloatField()),
        migrations.AlterField("round", "starts_at", models.DateTimeField()),
        migrations.AlterField("round", "closes_at", models.DateTimeField()),
        migrations.AddConstraint(
            "round", models.UniqueConstraint(fields=["room", "number"], name="one_round_a_number")
        ),
        migrations.DeleteModel("Racer"),
        migrations.DeleteModel("Race"),
        migrations.DeleteModel("Party"),
        migrations.CreateModel("Race", [], options={"proxy": True}, bases=("contests.room",)),
        migrations.CreateModel(
            "Party",
            [],
            options={"proxy": True, "verbose_name_plural": "parties"},
            bases=("contests.room",),
        ),
    ]
