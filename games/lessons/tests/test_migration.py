from importlib import import_module
from types import SimpleNamespace

from django.apps import apps
from django.db import connection

from games.lessons import progress
from games.lessons.models import Exercise, Loss
from games.lessons.sketches import SKETCHES
from games.lessons.tests.test_pages import lose_at_the_wall, open_by_logic, put_board, review
from games.models import Game

migration = import_module("games.lessons.migrations.0002_exercises")


def test_stored_boards_keep_their_topics_and_are_not_counted_twice(ada_client, ada):
    loss = Loss.objects.create(game=lose_at_the_wall(ada))
    origins = {"1-1": "1-1", "1-2": "1-2 repeated", "flags": "flags"}
    for slug, origin in (origins | {"chords": f"your-games {loss.game.public_id}"}).items():
        Game.objects.filter(pk=put_board(ada, slug, SKETCHES[slug][0]).pk).update(origin=origin)
    open_by_logic(won := progress.current_board(ada, "1-1"))
    ada.lessons.create(lesson="1-1", boards=1)
    Exercise.objects.all().delete()

    migration.describe_boards(apps, SimpleNamespace(connection=connection))

    assert set(Exercise.objects.values_list("topic", "loss", "credit")) == {
        ("1-1", None, "earned"),
        ("1-2", None, "mines-seen"),
        ("flags", None, "open"),
        ("your-games", loss.pk, "open"),
    }
    assert "Boards cleared: 1 of 3." in review(ada_client, won).text
