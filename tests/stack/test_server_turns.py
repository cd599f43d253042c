import asyncio
import threading
import time
from concurrent.futures import ThreadPoolExecutor

import pytest
from django.templatetags.static import static
from django.urls import reverse

from sweeper_site.server import turns as server_turns
from sweeper_site.server.turns import Turns
from tests.stack.viewer import run

PAGE = {"type": "http", "path": "/"}


@pytest.fixture(autouse=True)
def _patient_and_always_busy(monkeypatch):
    monkeypatch.setattr(server_turns, "LONGEST_TURN_SECONDS", 60)
    monkeypatch.setattr(server_turns, "LONGEST_WAIT_FOR_MOVES_SECONDS", 60)
    monkeypatch.setattr(server_turns, "OVERDUE_SECONDS", 60)
    monkeypatch.setattr(server_turns, "BUSY_SHARE", 0)


def overtakes_a_slow_page(scope):
    """Whether this request is served while an earlier one, which ends by failing, is asleep."""
    served = asyncio.Event()

    async def application(scope, receive, send):
        if scope["path"] != "/slow":
            return served.set()
        await asyncio.wait([asyncio.create_task(served.wait())], timeout=0.5)
        raise LookupError(served.is_set())

    async def both(turns):
        requests = (turns(each, None, None) for each in (PAGE | {"path": "/slow"}, scope))
        return await asyncio.gather(*requests, return_exceptions=True)

    with ThreadPoolExecutor(1) as moves:
        failure, _ = run(both(Turns(application, moves)))
    assert served.is_set()
    return failure.args[0]


def overtakes_a_slow_move():
    with ThreadPoolExecutor(1) as moves:
        move, overtook = moves.submit(time.sleep, 0.5), []

        async def application(scope, receive, send):
            overtook.append(not move.done())

        run(Turns(application, moves)(PAGE, None, None))
    return overtook[0]


def test_a_page_waits_for_the_one_before_it():
    assert not overtakes_a_slow_page(PAGE)


def test_a_page_does_not_wait_for_one_that_is_only_waiting(monkeypatch):
    monkeypatch.setattr(server_turns, "BUSY_SHARE", 0.6)
    assert overtakes_a_slow_page(PAGE)


def test_a_turn_has_an_end(monkeypatch):
    monkeypatch.setattr(server_turns, "LONGEST_TURN_SECONDS", 0.01)
    assert overtakes_a_slow_page(PAGE)


def test_a_page_waits_for_moves_but_not_for_ever(monkeypatch):
    assert not overtakes_a_slow_move()
    monkeypatch.setattr(server_turns, "LONGEST_WAIT_FOR_MOVES_SECONDS", 0.01)
    assert overtakes_a_slow_move()


def test_a_line_of_pages_that_is_overdue_stops_waiting_for_moves(monkeypatch):
    monkeypatch.setattr(server_turns, "OVERDUE_SECONDS", 0.05)
    served, end_of_move = [], threading.Event()

    async def application(scope, receive, send):
        served.append(scope["number"])

    async def line(turns):
        pages = (turns(PAGE | {"number": number}, None, None) for number in range(200))
        await asyncio.gather(*pages)

    with ThreadPoolExecutor(1) as moves:
        moves.submit(end_of_move.wait)
        try:
            run(line(Turns(application, moves)))
        finally:
            end_of_move.set()
    assert served == list(range(200))


@pytest.mark.parametrize(
    ("kind", "path"),
    [
        ("websocket", lambda: "/ws/play/"),
        ("http", lambda: reverse("games:steps")),
        ("http", lambda: reverse("healthz")),
        ("http", lambda: static("live/live.js")),
    ],
)
def test_moves_health_checks_and_files_do_not_wait(kind, path):
    assert overtakes_a_slow_page({"type": kind, "path": path()})
