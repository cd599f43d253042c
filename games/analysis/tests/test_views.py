import re
from datetime import timedelta

import pytest
from django.db import connections
from django.urls import reverse
from django.utils import timezone

from games import lifecycle
from games.analysis import views
from games.models import Game
from games.solver import service
from games.tests import boards
from games.tests.boards import FORCED, PROVABLE, game_on
from games.tests.playing import finish_by_winning, lost_game, move, started_game, won_game
from games.tests.studying import address, get

LOSING = ("reveal", boards.UNKNOWN_MINE)


def odds(client, game, move):
    answer = get(client, "odds", game, move).json()
    return answer["note"], {group["label"]: group["tiles"] for group in answer["groups"]}


def test_a_game_that_ran_out_of_time_has_a_replay(client, ada):
    game = boards.contest_game(ada)
    lifecycle.expire_overdue(Game.objects.all(), timezone.now() + timedelta(hours=2))
    lifecycle.end_secrecy(Game.objects.all(), timezone.now())
    assert "Out of time" in get(client, "replay", game).text
    assert odds(client, game, 1)[1][100] == [11, 13]


@pytest.mark.parametrize("route", [["moves"], ["download"], ["odds", 2], ["guesses", 0]], ids=str)
def test_queries_do_not_grow_with_the_game(client, ada, route, django_assert_num_queries):
    for game in (lost_game(ada), won_game(ada, level="medium")):
        for queries in (2, 1):
            with django_assert_num_queries(queries):
                get(client, route[0], game, *route[1:])


def test_odds_come_from_the_numbers_and_never_from_flags(client, ada):
    game = game_on(PROVABLE, ada, ("flag", boards.PROVEN_SAFE), LOSING)
    expected = {0: [10, 12, 14], 30: list(range(15, 25)), 100: [11, 13]}
    assert odds(client, game, 1)[1] == odds(client, game, 2)[1] == expected


def test_the_odds_on_a_lost_board_are_those_before_the_last_move(client, ada):
    game = game_on(PROVABLE, ada, LOSING)
    note, tiles = odds(client, game, 2)
    assert "before the last move" in note
    assert tiles == odds(client, game, 1)[1]


def test_there_are_no_odds_before_the_first_click_or_after_a_win(client, ada):
    game = won_game(ada)
    assert odds(client, game, 0) == ("The first click is always safe.", {})
    assert odds(client, game, game.move_count) == ("The board is cleared.", {})


def test_guesses_are_listed_with_their_kind_and_odds(client, ada):
    game = game_on(FORCED, ada, ("reveal", 7), ("reveal", boards.SURE_MINE))
    words = " ".join(re.sub("<[^>]*>", " ", get(client, "guesses", game, 0).text).split())
    assert words.startswith("Move 2 forced 50% Move 3 proven mine 100%")


def test_a_game_of_logic_alone_has_no_guesses(client, ada):
    game = game_on(boards.drawn(".....", ".....", ".....", ".....", ".*.*."), ada)
    assert "data-guess" not in get(client, "guesses", finish_by_winning(game, 9000), 0).text


def test_an_instalment_of_guesses_asks_for_the_next(client, ada, monkeypatch):
    monkeypatch.setattr(views, "INSTALMENT_SECONDS", 0)
    game = game_on(PROVABLE, ada, LOSING)
    following = reverse("analysis:guesses", args=[game.public_id, 1])
    assert f'hx-get="{following}"' in get(client, "guesses", game, 0).text
    assert 'data-guess="2"' in client.get(following).text


def test_a_busy_solver_costs_the_odds_and_guesses_but_not_the_replay(client, ada, monkeypatch):
    monkeypatch.setattr(service.ODDS, "most", 0)
    game = lost_game(ada)
    assert get(client, "replay", game).status_code == get(client, "moves", game).status_code == 200
    assert "The solver is busy" in get(client, "guesses", game, 0).text
    refused = get(client, "odds", game, 1)
    assert (refused.status_code, refused.get("Cache-Control")) == (503, "private, no-cache")
    assert "The solver is busy" in refused.json()["note"]


SHARED = [["moves"], ["download"], ["coach"], ["odds", 1], ["guesses", 0]]


@pytest.mark.parametrize("route", SHARED, ids=str)
def test_a_browser_keeps_an_answer_only_while_it_may_see_the_game(client, ada, route):
    move(game := boards.contest_game(ada), *LOSING)
    secret_until = Game.objects.values("secret_until").get()
    lifecycle.end_secrecy(Game.objects.all(), timezone.now())
    url = address(route[0], game.public_id, *route[1:])
    first = client.get(url)
    assert first["Cache-Control"] == "private, no-cache"
    again = {"If-None-Match": first["ETag"]}
    assert client.get(url, headers=again).status_code == 304
    Game.objects.update(**secret_until)
    assert client.get(url, headers=again).status_code == 404
    game.delete()
    assert client.get(url, headers=again).status_code == 404


@pytest.mark.django_db(transaction=True)
@pytest.mark.postgresql_only
def test_no_pooled_connection_is_held_during_the_wait(ada_client, ada, monkeypatch):
    database, held, run = connections["default"], [], service.run
    monkeypatch.setattr(
        service, "run", lambda *call: held.append(database.connection) or run(*call)
    )
    game = lost_game(ada)
    get(ada_client, "moves", game)
    get(ada_client, "coach", game)
    ada_client.post(reverse("analysis:hint"), {"game": started_game(ada).public_id})
    assert held == [None] * 3
