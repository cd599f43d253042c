"""The tables of rooms, beside those of races and parties. The next migration fills them."""

from typing import Any

from django.conf import settings
from django.db import migrations, models

import contests.codes

LEVELS = [
    ("easy", "Easy"),
    ("medium", "Medium"),
    ("hard", "Hard"),
    ("field", "Field"),
    ("custom", "Custom"),
]
KINDS = [("race", "Race"), ("open-race", "Open Race"), ("party", "Party")]


def id_field() -> Any:
    return models.BigAutoField(
        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
    )


def player(related_name: str) -> Any:
    return models.ForeignKey(
        settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name=related_name
    )


def parent(model: str, related_name: str, **options: Any) -> Any:
    return models.ForeignKey(
        model, models.CASCADE, related_name=related_name, db_index=False, **options
    )


class Migration(migrations.Migration):
    dependencies = [
        ("contests", "0003_parties"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="Room",
            fields=[
                ("id", id_field()),
                (
                    "code",
                    models.CharField(default=contests.codes.new_code, max_length=8, unique=True),
                ),
                ("kind", models.CharField(choices=KINDS, max_length=16)),
                ("title", models.TextField(blank=True)),
                ("creator", player("created_rooms")),
                ("host", player("hosted_rooms")),
                ("host_link_hash", models.CharField(blank=True, max_length=64)),
                ("level", models.CharField(choices=LEVELS, max_length=8)),
                ("lives", models.PositiveSmallIntegerField(default=1)),
                ("round_count", models.PositiveSmallIntegerField(default=1)),
                ("is_locked", models.BooleanField(default=False)),
                ("is_quick", models.BooleanField(default=False)),
                (
                    "rematch",
                    models.OneToOneField(
                        "contests.room", models.SET_NULL, blank=True, null=True, related_name="+"
                    ),
                ),
                ("created_at", models.DateTimeField()),
                ("changed_at", models.DateTimeField()),
                ("lobby_expires_at", models.DateTimeField(blank=True, db_index=True, null=True)),
                ("due_at", models.DateTimeField(blank=True, db_index=True, null=True)),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(
                        condition=models.Q(is_quick=True),
                        fields=["is_quick"],
                        name="one_quick_room",
                    )
                ]
            },
        ),
        migrations.RemoveConstraint("member", "one_place_a_party"),
        migrations.RemoveConstraint("member", "one_member_a_nickname"),
        migrations.AlterField("member", "party", parent("contests.party", "members", null=True)),
        migrations.AlterField("member", "nickname", models.TextField(blank=True)),
        migrations.AlterField("member", "nickname_key", models.TextField(blank=True)),
        migrations.AddField("member", "room", parent("contests.room", "members", null=True)),
        migrations.AddField("member", "seen_at", models.DateTimeField(null=True)),
        migrations.AddField("member", "removed_at", models.DateTimeField(blank=True, null=True)),
        migrations.AddField("member", "may_return", models.BooleanField(default=False)),
        migrations.RemoveConstraint("round", "one_round_a_number"),
        migrations.AlterField("round", "party", parent("contests.party", "rounds", null=True)),
        migrations.AlterField(
            "round",
            "race",
            models.OneToOneField("contests.race", models.CASCADE, null=True, related_name="round"),
        ),
        migrations.AddField("round", "room", parent("contests.room", "rounds", null=True)),
        migrations.AddField("round", "level", models.CharField(max_length=8, null=True)),
        migrations.AddField("round", "opening", models.FloatField(null=True)),
        migrations.AddField("round", "starts_at", models.DateTimeField(null=True)),
        migrations.AddField("round", "closes_at", models.DateTimeField(null=True)),
        migrations.AddField("round", "is_over", models.BooleanField(default=False)),
        migrations.CreateModel(
            name="Run",
            fields=[
                ("id", id_field()),
                ("round", parent("contests.round", "runs")),
                (
                    "member",
                    models.ForeignKey(
                        "contests.member", models.SET_NULL, null=True, related_name="runs"
                    ),
                ),
                (
                    "game",
                    models.OneToOneField(
                        "games.game", models.SET_NULL, null=True, related_name="run"
                    ),
                ),
                ("gave_up", models.BooleanField(default=False)),
                ("progress", models.FloatField(default=0)),
                ("time_ms", models.PositiveBigIntegerField(blank=True, null=True)),
                ("took_part", models.BooleanField(default=True)),
                ("place", models.PositiveSmallIntegerField(blank=True, null=True)),
                ("points", models.PositiveSmallIntegerField(default=0)),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(fields=["round", "member"], name="one_run_a_round")
                ]
            },
        ),
        migrations.AddField(
            "dailyboard", "due_at", models.DateTimeField(blank=True, db_index=True, null=True)
        ),
    ]
