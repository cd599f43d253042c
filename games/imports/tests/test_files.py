"""What becomes of each kind of file."""

from concurrent.futures import ThreadPoolExecutor
from datetime import UTC, datetime

import pytest
from django.db import connection
from django.test import Client
from django.utils import timezone

from games import engine, storage
from games.engine import Grid, Minefield
from games.imports import formats
from games.imports.tests.files import LOSS, WALL, WIN, evf, won_file
from games.imports.tests.uploading import imported, upload
from games.models import Game, Move
from games.solver import service
from games.tests.studying import get
from tests.cast import sign_in


def moves_of(game):
    return storage.read_moves(game.pk)[0]


def test_a_win_keeps_its_board_moves_time_and_date(ada_client):
    game = imported(ada_client)
    assert (game.kind, game.origin, game.level) == ("imported", "Metasweeper", "custom")
    assert (game.status, game.time_ms, game.bbbv, game.mines) == ("won", 1250, 2, WALL.layout)
    assert moves_of(game) == WIN
    assert game.finished_at == datetime(2023, 11, 14, 22, 13, 21, 250_000, UTC)


@pytest.mark.parametrize("started", [0, 10**12])
def test_an_impossible_date_gives_way_to_that_of_the_import(ada_client, started):
    before = timezone.now()
    assert before <= imported(ada_client, evf(started=started)).finished_at <= timezone.now()


@pytest.mark.parametrize(("level", "stored"), [("hard", "hard"), ("field", "custom")])
def test_a_board_takes_the_name_of_a_level_whose_rules_it_has(ada_client, level, stored):
    assert imported(ada_client, won_file(engine.LEVELS[level], 1, 2)).level == stored


def test_a_long_game_keeps_every_move(ada_client):
    moves = [WIN[0], *[("flag", 3, ms) for ms in range(1, 1001)], WIN[-1]]
    assert moves_of(imported(ada_client, evf(moves=moves))) == moves


@pytest.mark.parametrize("buttons", ["chord", "left-first", "right-first"])
def test_each_way_to_chord_is_one_move(ada_client, buttons):
    minefield = Minefield.with_mines(Grid(5, 5), [0])
    opening = [("reveal", 1, 0), ("flag", 0, 300)]
    game = imported(ada_client, evf(minefield, [*opening, (buttons, 1, 700)]))
    assert moves_of(game) == [*opening, ("chord", 1, 700)]


def test_the_clock_starts_at_the_first_reveal(ada_client):
    moves = [("flag", 3, 0), ("reveal", 0, 5000), ("reveal", 6, 6000)]
    game = imported(ada_client, evf(moves=moves, time_ms=1000))
    assert moves_of(game) == [("flag", 3, 0), ("reveal", 0, 0), ("reveal", 6, 1000)]


@pytest.mark.parametrize("moves", [LOSS, [("reveal", 3, 0)]])
def test_a_loss_has_the_viewer_the_odds_and_the_coach(ada_client, moves):
    game = imported(ada_client, evf(moves=moves, won=False))
    assert game.status == "lost"
    for route in (["replay"], ["moves"], ["coach"], ["pauses"], ["odds", 1], ["guesses", 0]):
        response = get(ada_client, route[0], game, *route[1:])
        assert response.status_code == 200
        assert not (response.context and response.context.get("error"))
    assert "/play/?game=" in ada_client.post(f"/games/{game.public_id}/retry/").url


def test_the_same_file_twice_is_one_game_for_each_player(ada_client, bea):
    game = imported(ada_client)
    assert upload(ada_client, evf(), name="COPY.EVF").url == f"/games/{game.public_id}/"
    assert "already imported" in get(ada_client, "replay", game).text
    assert imported(sign_in(ada_client, bea)) != game
    assert Game.objects.count() == 2


@pytest.mark.postgresql_only
def test_tabs_that_send_one_file_at_once_get_one_game(transactional_db, ada):
    def send(client):
        try:
            return imported(client)
        finally:
            connection.close()

    with ThreadPoolExecutor() as tabs:
        games = set(tabs.map(send, [sign_in(Client(), ada) for _tab in range(3)]))
    assert games == {Game.objects.get()}


BAD_FILES = {
    "ending": ("notes.txt", evf(), "Only .avf, .rmv, .evf and .mvf"),
    "empty": ("game.evf", b"", "is empty"),
    **{
        f"foreign{ending}": (f"game{ending}", b"%PDF-1.7\n" * 50, f"not a replay of {kind.program}")
        for ending, kind in formats.FORMATS.items()
    },
    "cut.evf": ("game.evf", evf()[:-12], "cut short"),
    "cut.rmv": ("game.rmv", b"*rmv\0\1\0\0", "cut short"),
    "cut.avf": ("game.avf", b"4\1\2\3\4\5\1\1", "cut short"),
    "cut.mvf": ("game.mvf", b"\x11Minesweeper Clone", "cut short"),
    "oversized": ("game.evf", evf().ljust(formats.MOST_BYTES + 1), "limit is 2 MiB"),
    "board": ("game.evf", evf(Minefield.with_mines(Grid(101, 5), [3])), "5 to 100 tiles"),
    "long": ("game.evf", evf(moves=[WIN[0]] * formats.MOST_MOVES + WIN), "limit is 10000 moves"),
    "unfinished": ("game.evf", evf(moves=WIN[:2], won=False), "before its game is won or lost"),
    "no win": ("game.evf", evf(moves=WIN[:2]), "do not give the result"),
    "a loss as a win": ("game.evf", evf(moves=LOSS), "do not give the result"),
    "another time": ("game.evf", evf(time_ms=500), "do not give the result"),
    "another 3BV": ("game.evf", evf(bbbv=30), "do not give the result"),
}


@pytest.mark.parametrize("case", BAD_FILES)
def test_a_bad_file_is_told_why_and_stores_nothing(ada_client, case):
    name, content, reason = BAD_FILES[case]
    assert reason in upload(ada_client, content, name=name).text
    assert not Game.objects.exists()
    assert not Move.objects.exists()


def test_a_file_that_aborts_the_reader_harms_no_other(ada_client, settings):
    response = upload(ada_client, evf(), evf()[:-12], evf(moves=LOSS, won=False))
    games = [outcome.game for outcome in response.context["outcomes"]]
    assert [game and game.status for game in games] == ["won", None, "lost"]
    assert not (settings.BASE_DIR / "crash.log").exists()


def test_reading_has_a_time_limit_and_a_bounded_queue(ada_client, monkeypatch):
    monkeypatch.setattr(service.IMPORTS, "seconds", 0)
    slow = evf(moves=[("point", 0, 0)] * 100_000 + WIN)
    assert "within the limit of 0 seconds" in upload(ada_client, slow).text
    monkeypatch.setattr(service.IMPORTS, "most", 0)
    assert "Too many files" in upload(ada_client, evf()).text


@pytest.mark.parametrize(("limit", "most"), [("MOST_GAMES_KEPT", 1), ("MOST_MOVES_KEPT", 4)])
def test_a_player_keeps_only_so_much(ada_client, monkeypatch, limit, most):
    monkeypatch.setattr(formats, limit, most)
    game, another = imported(ada_client), evf(moves=LOSS, won=False)
    assert "Delete some to make room" in upload(ada_client, another).text
    assert imported(ada_client) == game
    ada_client.post(f"/import/delete/?game={game.public_id}")
    assert imported(ada_client, another).status == "lost"


def test_a_files_name_stays_text(ada_client):
    line = upload(ada_client, evf(), name="<img src=x>.evf", one_by_one="").text
    assert "&lt;img src=x&gt;.evf" in line
    assert "<html" not in line


def test_no_file_is_asked_for_one(ada_client):
    assert "Choose a replay file" in upload(ada_client).text
