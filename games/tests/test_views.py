import re
from datetime import timedelta

import pytest
from django.test import Client
from django.utils import timezone

from games.tests.page import Reply, message, new, step
from games.tests.playing import lost_game, started_game, won_game

# The writer has a thread, and so a connection, of its own.
pytestmark = pytest.mark.django_db(transaction=True)


def post_steps(client, text):
    response = client.post("/play/steps/", {"message": text})
    return response.status_code, Reply.read(response.text)


def test_a_visitor_is_sent_to_sign_in_and_then_back(client, db):
    assert client.get("/play/?level=hard").url == "/?next=/play/%3Flevel%3Dhard"


def test_opening_the_page_starts_no_game(ada_client, ada):
    page = ada_client.get("/play/?level=hard").text
    assert 'data-status="idle"' in page
    assert page.count('role="row"') == 16
    assert not ada.games.exists()


def test_the_page_resumes_a_game_with_its_true_clock(ada_client, ada):
    game = started_game(ada, "medium", at=timezone.now() - timedelta(hours=1))
    response = ada_client.get("/play/?level=easy")
    assert f'data-game="{game.public_id}"' in response.text
    assert response.context["receipt"]["clock"] >= 3_600_000
    assert response.context["chosen"]["level"] == "easy"
    assert game.mines not in response.text
    assert 'data-tile="mine"' not in response.text
    assert "no-store" in response["Cache-Control"]


def test_a_finished_game_is_not_resumed(ada_client, ada):
    lost_game(ada)
    assert 'data-status="idle"' in ada_client.get("/play/").text


def test_the_last_choice_is_remembered(ada_client):
    custom = {"level": "custom", "mode": "no-guess", "width": "7", "height": "8", "mines": "9"}
    assert ada_client.post("/play/choice/", custom).status_code == 204
    assert ada_client.get("/play/").context["chosen"] == custom
    post_steps(ada_client, message(new("p-1", "field")))
    chosen = ada_client.get("/play/").context["chosen"]
    assert chosen == custom | {"level": "field", "mode": "classic"}


def test_an_unknown_level_gets_a_word_and_the_last_choice(ada_client):
    response = ada_client.get("/play/?level=<b>")
    assert "There is no such level." in response.text
    assert response.context["chosen"]["level"] == "easy"


def test_a_move_by_post_is_made_once(ada_client, ada):
    game = started_game(ada, "hard")
    for _ in range(2):
        status, reply = post_steps(ada_client, message(step(game, "flag", 400)))
        assert (status, reply.receipt["ack"], reply.receipt["count"]) == (200, 1, 2)


@pytest.mark.parametrize(
    ("text", "code"), [("{", "malformed"), ("x" * 70_000, "too-large")], ids=len
)
def test_a_bad_message_by_post_is_refused(ada_client, text, code):
    status, reply = post_steps(ada_client, text)
    assert (status, reply.refusal) == (400, code)


def test_a_post_without_a_session_is_told_to_sign_in(db):
    status, reply = post_steps(Client(enforce_csrf_checks=True), message())
    assert (status, reply.refusal) == (401, "signed-out")


def test_a_post_from_another_site_changes_nothing(ada):
    client = Client(enforce_csrf_checks=True)
    client.force_login(ada)
    assert client.post("/play/steps/", {"message": message(new("p-1"))}).status_code == 403
    assert not ada.games.exists()


def test_the_tips_go_after_three_wins(ada, ada_client):
    shown = []
    for _ in range(3):
        won_game(ada)
        shown.append('id="tips"' in ada_client.get("/play/").text)
    assert shown == [True, True, False]


def test_times_are_given_to_scripts_with_a_point_in_every_language(ada_client, ada):
    game = won_game(ada, 12_345)
    german = {"Accept-Language": "de"}
    play = ada_client.get(f"/play/?game={game.public_id}", headers=german).text
    replay = ada_client.get(f"/games/{game.public_id}/", headers=german).text
    assert "12,345" in play
    for page, name, seconds in [
        (play, "best", "12.345"),
        (play, "timer", "12"),
        (replay, "timer", "12.345"),
    ]:
        assert re.search(f'id="{name}"[^>]* data-seconds="([^"]*)"', page)[1] == seconds
