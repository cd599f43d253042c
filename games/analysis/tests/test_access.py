import pytest
from django.urls import reverse
from django.utils import timezone

from games import lifecycle
from games.models import Game
from games.tests import boards
from games.tests.playing import lost_game, move, new_game, started_game
from games.tests.studying import address

ROUTES = {
    "replay": [],
    "moves": [],
    "download": [],
    "coach": [],
    "odds": [1],
    "guesses": [0],
    "pauses": [],
    "waiting": [2],
}


def statuses(client, public_id):
    urls = {name: address(name, public_id, *ROUTES[name]) for name in ROUTES}
    return {name: client.get(url).status_code for name, url in urls.items()}


def everywhere(status):
    return dict.fromkeys(ROUTES, status)


def abandoned_game(player):
    lifecycle.abandon(game := started_game(player), timezone.now())
    return game


def test_anyone_can_study_a_finished_game(client, ada):
    assert statuses(client, lost_game(ada).public_id) == everywhere(200)


@pytest.mark.parametrize("make", [new_game, started_game, abandoned_game, boards.contest_game])
def test_nobody_can_study_an_unfinished_game(client, ada, bea, make):
    game, bea.is_staff, bea.is_superuser = make(ada), True, True
    bea.save()
    assert statuses(client, game.public_id) == everywhere(404)
    for viewer in (ada, bea):
        client.force_login(viewer)
        assert statuses(client, game.public_id) == everywhere(404)


def test_a_lost_contest_game_gives_nothing_away_until_the_contest_is_over(client, ada):
    move(game := boards.contest_game(ada), "reveal", boards.UNKNOWN_MINE)
    assert statuses(client, game.public_id) == everywhere(404)

    client.force_login(ada)
    assert statuses(client, game.public_id) == everywhere(404) | {"coach": 200}
    for name in ("replay", "coach"):
        text = client.get(address(name, game.public_id)).text
        assert "contest is over" in text
        assert "data-mark" not in text
        assert "data-tile" not in text

    lifecycle.end_secrecy(Game.objects.all(), timezone.now())
    assert statuses(client, game.public_id) == everywhere(200)


@pytest.mark.parametrize("public_id", ["0" * 16, "x" * 999], ids=len)
def test_an_unknown_game_is_not_found(client, db, public_id):
    assert statuses(client, public_id) == everywhere(404)


@pytest.mark.parametrize("name", ["odds", "guesses"])
@pytest.mark.parametrize("number", [3, 10**30])
def test_a_move_that_was_never_made_is_not_found(client, ada, name, number):
    url = reverse(f"analysis:{name}", args=[lost_game(ada).public_id, number])
    assert client.get(url).status_code == 404
