import json
import zlib

import pytest

import leaderboard.export
from accounts import export
from accounts.models import Player
from accounts.tests.forms import downloaded, export_of
from games import engine
from games.models import Game, Move
from games.tests.playing import started_game, won_game
from leaderboard.models import Best, Score, Tally
from leaderboard.moderation.models import Report
from leaderboard.tests.reading import EASY, contest_win, scored
from tests.cast import PASSWORD


@pytest.mark.parametrize("address", ["/account/export/", "/account/delete/"])
def test_a_visitor_is_sent_to_sign_in(db, client, address):
    assert client.get(address).url == f"/?next={address}"


def test_the_export_holds_the_players_own_data_and_games_that_replay(
    export_worker, ada, bea, ada_client
):
    won_game(ada, 12_000, flag=True)
    reason = '"},<b>\n💣'
    Report.objects.create(score=scored(bea, 9000), reporter=ada, reason=reason)
    response = ada_client.get("/account/export/")
    assert response["Content-Disposition"] == 'attachment; filename="sweeper-ada.json"'
    text = downloaded(response).decode()
    data = json.loads(text)
    assert data["account"]["email"] == ada.email
    assert [score["time_ms"] for score in data["scores"]] == [12_000]
    assert [report["reason"] for report in data["reports"]] == [reason]
    (game,) = data["games"]
    board = {name: game[name] for name in ("width", "height", "mines")}
    assert engine.replay(**board, moves=[move[:3] for move in game["moves"]]).status == "won"
    assert ada.password not in text
    assert bea.email not in text


def test_the_export_keeps_the_secrets_of_unfinished_and_contest_games(ada, ada_client):
    started_game(ada)
    started_game(ada)
    contest_win(ada)
    games = export_of(ada_client)["games"]
    secrets = {game["status"]: game.keys() & {"mines", "moves", "bbbv", "tiles"} for game in games}
    assert secrets == {"abandoned": {"moves"}, "playing": set(), "won": set()}


def test_the_export_misses_no_game_between_its_batches(ada, ada_client, monkeypatch):
    monkeypatch.setattr(export, "_ROWS_AT_A_TIME", 2)
    played = [scored(ada, 9000).game.public_id for _ in range(5)]
    assert [g["public_id"] for g in export_of(ada_client)["games"]] == played


def test_a_compressed_export_is_one_gzip_file_as_browsers_need(export_worker, ada, ada_client):
    won_game(ada, 9000)
    response = ada_client.get("/account/export/", headers={"Accept-Encoding": "gzip"})
    assert response.is_async
    first_file = zlib.decompressobj(wbits=31).decompress(downloaded(response))
    assert len(json.loads(first_file)["games"]) == 1


def test_another_app_can_add_to_the_export(ada_client, monkeypatch):
    monkeypatch.setattr(export, "_sections", {})
    leaderboard.export.register("chess", lambda player, now: [player.username])
    assert export_of(ada_client)["chess"] == ["ada"]


def test_deleting_an_account_leaves_nothing_and_the_top_3_follows(ada, bea, ada_client, pushes):
    Report.objects.create(score=won_game(ada, 9000).score, reporter=bea, reason="Quick")
    contest_win(ada)
    started_game(ada)
    scored(bea, 20_000)
    pushed = pushes(lambda: ada_client.post("/account/delete/", {"password": PASSWORD}))
    assert pushed[EASY.key] == ["bea"]
    assert list(Player.objects.all()) == [bea]
    assert not any(m.objects.exclude(player=bea).exists() for m in (Game, Score, Best, Tally))
    assert not Move.objects.exists()
    assert not Report.objects.exists()
    assert "are deleted" in ada_client.get("/").text


@pytest.mark.parametrize(
    ("password", "message"),
    [("", "required"), ("Wr0ng-one", "not your current password"), ("a\0", "Null")],
)
def test_deleting_takes_the_right_password(ada, ada_client, password, message):
    assert message in ada_client.post("/account/delete/", {"password": password}).text
    ada.refresh_from_db()
    assert ada.is_active


def test_guessing_the_password_here_is_limited_too(ada_client):
    for _ in range(12):
        response = ada_client.post("/account/delete/", {"password": "Wr0ng-one"})
    assert "Too many" in response.text
