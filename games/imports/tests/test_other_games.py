from django.utils import timezone

from games import engine, lifecycle
from games.imports.tests.files import WALL
from games.imports.tests.uploading import imported
from games.kinds import Kind
from games.tests.playing import lost_game


def test_imports_do_not_push_an_unfinished_game_out_of_reach(ada, ada_client, monkeypatch):
    monkeypatch.setattr(lifecycle, "_RESUMED_WITHIN", 1)
    origin, position = lost_game(ada), engine.Position.untouched(WALL.grid, len(WALL.mines))
    begun = lifecycle.start_from_position(
        ada.pk, Kind.PRACTICE, WALL, position, timezone.now(), origin=origin
    )
    imported(ada_client)
    assert lifecycle.unfinished_game(ada.pk, Kind.PRACTICE, origin) == begun
