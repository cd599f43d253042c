from datetime import timedelta

from django.utils import timezone

from games import lifecycle
from games.tests.playing import lost_game, started_game
from games.visibility import Sight, position_seen, sight


def sights(game, ada, bea, at=None):
    return [sight(game, viewer, at or timezone.now()) for viewer in (ada.pk, bea.pk, None)]


def test_an_unfinished_game_shows_only_its_position_to_only_its_player(ada, bea):
    game = started_game(ada)
    assert sights(game, ada, bea) == [Sight.POSITION, Sight.NOTHING, Sight.NOTHING]
    lifecycle.abandon(game, timezone.now())
    assert sights(game, ada, bea) == [Sight.POSITION, Sight.NOTHING, Sight.NOTHING]


def test_a_finished_game_shows_everything_to_everyone(ada, bea):
    game = lost_game(ada)
    assert sights(game, ada, bea) == [Sight.EVERYTHING] * 3
    assert position_seen(game, None, timezone.now()).tiles.count("*") == 9


def test_a_secret_loss_shows_its_player_only_the_exploded_mine_until_its_time(ada, bea):
    game = lost_game(ada)
    game.secret_until = timezone.now() + timedelta(hours=1)
    tiles = position_seen(game, ada.pk, timezone.now()).tiles
    assert (tiles.count("X"), tiles.count("*")) == (1, 0)
    assert set(position_seen(game, bea.pk, timezone.now()).tiles) == {"."}
    assert sights(game, ada, bea, game.secret_until) == [Sight.EVERYTHING] * 3
