"""Three classes of 40 that press the same button together are all served."""

import asyncio

import pytest
from asgiref.sync import async_to_sync

from accounts.models import Player
from games.models import Game
from games.solver import service
from games.solver.worker import TimedOut, Worker
from games.tests.page import Page, new, step
from games.tests.playing import lost_game

pytestmark = pytest.mark.django_db(transaction=True)

FIRST_CLICK = {"game": "p-1", "action": "reveal", "tile": 40, "number": 1}


@pytest.fixture
def pupils():
    return [Player.objects.create(username=f"pupil{n}", email=f"{n}@a.org") for n in range(120)]


@async_to_sync
async def together(asked):
    return await asyncio.gather(*asked)


@pytest.mark.parametrize("level", ["hard", "custom"])
def test_every_first_click_gets_its_no_guess_board(pupils, level):
    async def click(page):
        """As a page does, which sends a step again when it is told to wait."""
        await page.ask(new("p-1", level, mode="no-guess", width="12", height="12", mines="15"))
        while wait := (reply := await page.ask(FIRST_CLICK)).receipt.get("refusal", {}).get("wait"):
            assert reply.receipt["clock"] == 0
            await asyncio.sleep(wait / 10_000)
        return reply.refusal

    assert set(together([click(Page(pupil)) for pupil in pupils])) == {None}
    assert set(Game.objects.values_list("move_count", "time_ms")) == {(1, 0)}


def test_odds_that_ran_out_of_time_are_not_worked_out_again(client, ada, monkeypatch):
    calls, game = [], lost_game(ada, seed=4077)

    def run_out_of_time(*call):
        calls.append(call)
        raise TimedOut

    with monkeypatch.context() as patch:
        patch.setattr(Worker, "call", run_out_of_time)
        notes = [client.get(f"/games/{game.public_id}/odds/1/").json()["note"] for _ in range(3)]
    assert all("limit is 8 seconds" in note for note in notes)
    assert len(calls) == 1


def test_a_full_queue_for_odds_leaves_lessons_alone(ada_client, ada, monkeypatch):
    monkeypatch.setattr(service.ODDS, "most", 0)
    assert ada_client.post("/learn/numbers/start/").url == "/learn/numbers/board/"
    hint = {"game": ada.games.get().public_id, "hint": ""}
    assert "data-mark-tile" in ada_client.post("/learn/numbers/review/", hint).text


def too_slow(*call):
    raise TimedOut


def test_a_replay_whose_time_went_in_the_queue_plays_at_the_next_try(client, ada, monkeypatch):
    address = f"/games/{lost_game(ada, seed=4078).public_id}/rawvf/"
    with monkeypatch.context() as patch:
        patch.setattr(Worker, "call", too_slow)
        assert client.get(address).status_code != 200
    assert client.get(address).status_code == 200


def test_a_lesson_goes_on_after_a_busy_moment(ada_client, ada, monkeypatch):
    ada_client.post("/learn/numbers/start/")
    old = ada.games.get()
    Page(ada).send(step(old, "reveal", old.mines.index("*")), game=old.handle)
    with monkeypatch.context() as patch:
        patch.setattr(Worker, "call", too_slow)
        ada_client.post("/learn/numbers/start/", {"after": old.public_id})
    assert ada.games.get() == old
    ada_client.post("/learn/numbers/start/", {"after": old.public_id})
    assert ada.games.get() != old
