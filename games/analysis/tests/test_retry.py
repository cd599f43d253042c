"""A loss is given back from before its last move, as a game that leaves no mark."""

import gzip
import json
from datetime import timedelta

import pytest
from django.test import Client
from django.urls import reverse
from django.utils import timezone

from games import engine, limits
from games.kinds import Kind
from games.models import Game, State
from games.player_data import export_games
from games.tests import playing
from games.tests.playing import move
from tests.cast import make_guest, sign_in

# Tile 11 touches the mines at 2 and 21, and the safe tiles 3 and 12.
MINES = engine.Minefield.with_mines(engine.LEVELS["easy"].grid, [2, 21, 27, 28, 29, *range(76, 81)])


def retry(client, game):
    response = client.post(reverse("analysis:retry", args=[game.public_id]), follow=True)
    return response.context["game"]


def lose(game):
    move(game, "reveal", 80)
    return game


@pytest.fixture
def game(ada):
    game = playing.started_game(ada, minefield=MINES)
    move(game, "flag", 28)
    return game


def test_a_retry_goes_on_with_hints_the_coach_a_replay_and_further_retries(game, ada_client):
    before = game.tiles
    first = retry(ada_client, lose(game))
    assert (first.kind, first.tiles, first.mines) == (Kind.PRACTICE, before, game.mines)
    assert "data-mark-tile" in ada_client.post("/play/hint/", {"game": first.public_id}).text
    move(first, "reveal", 40)
    further = first.tiles
    lose(first)
    assert "data-cause" in ada_client.get(f"/games/{first.public_id}/coach/").text
    moves = ada_client.get(f"/games/{first.public_id}/moves/", headers={"accept-encoding": "gzip"})
    opened = [tile for tile, look in enumerate(further) if look != before[tile]]
    assert json.loads(gzip.decompress(moves.content))[0][3:5] == [9, opened]
    assert ada_client.get(f"/games/{first.public_id}/").context["shape"]["start"] == before
    assert retry(ada_client, first).tiles == further != before


def test_a_chord_is_taken_back_with_the_safe_tiles_that_it_opened(game, ada_client):
    move(game, "reveal", 11)
    move(game, "flag", 12)
    move(game, "flag", 21)
    before = game.tiles
    move(game, "chord", 11)
    assert game.status == State.LOST
    assert game.tiles.replace("X", ".") != before
    assert retry(ada_client, game).tiles == before


def test_asking_again_resumes_and_keeps_the_solo_game(game, ada, ada_client):
    lose(game)
    solo = playing.started_game(ada)
    practice = retry(ada_client, game)
    move(practice, "flag", 80)
    assert retry(ada_client, game).move_count == 1
    assert ada_client.get("/play/").context["game"] == solo
    assert retry(ada_client, solo) == solo
    assert ada.games.count() == 3
    playing.finish_by_winning(practice, 1000)
    assert retry(ada_client, game) != practice


def test_a_retry_is_in_no_record_and_nobody_elses_to_see(game, ada, bea, ada_client, client):
    lose(game)
    tallies = list(ada.tallies.values())
    won = playing.finish_by_winning(retry(ada_client, game), 60_000)
    lost = lose(retry(ada_client, game))
    assert list(ada.tallies.values()) == tallies
    assert not ada.scores.exists()
    history = ada_client.get(ada.get_absolute_url()).context["page"]
    assert [row.game for row in history.rows] == [game]
    stranger = sign_in(Client(), bea)
    for each in (won, lost):
        for part in ("", "moves/", "rawvf/", "odds/1/", "guesses/0/", "coach/", "result/"):
            assert stranger.get(f"/games/{each.public_id}/{part}").status_code == 404
        assert stranger.get("/play/", {"game": each.public_id}).context["game"] is None
    assert stranger.post(f"/games/{game.public_id}/retry/").status_code == 404
    exported = next(export_games(ada, timezone.now()))[1]
    assert (exported["origin"], "".join(exported["start"])) == (game.public_id, won.start_tiles)


def test_a_guest_retries_on_the_guests_page(db):
    client = sign_in(Client(), guest := make_guest())
    response = client.post(f"/games/{playing.lost_game(guest).public_id}/retry/")
    assert response.url == f"/try/?game={Game.objects.private().get().public_id}"
    assert client.get(response.url).context["status"] == "playing"


def test_retries_share_the_limit_on_new_games(game, ada, ada_client, monkeypatch):
    now = timezone.now() + timedelta(seconds=1)
    monkeypatch.setattr(timezone, "now", lambda: now)
    while not limits.spend_new_game(ada.pk, now.timestamp()):
        pass
    page = ada_client.post(f"/games/{lose(game).public_id}/retry/", follow=True)
    assert "The limit is 3 new games a second" in page.text
    assert page.context["game"] == ada.games.get()
