import asyncio

import pytest
from django.templatetags.static import static
from django.urls import reverse

from sweeper_site import server_turns
from sweeper_site.server_turns import Turns
from tests.stack.viewer import run


def order_of_events(monkeypatch, turn_seconds, second):
    """Start a request for "/first", and `second` while that one is waiting for something."""
    monkeypatch.setattr(server_turns, "TURN_SECONDS", turn_seconds)
    events = []

    async def application(scope, receive, send):
        if scope["path"] == "/first":
            await asyncio.sleep(0.05)
            events.append("first")
            raise LookupError
        events.append("second")

    async def both():
        turns, scopes = Turns(application), ({"type": "http", "path": "/first"}, second)
        requests = (turns(scope, None, None) for scope in scopes)
        failure, _ = await asyncio.gather(*requests, return_exceptions=True)
        assert isinstance(failure, LookupError)

    run(both())
    return events


def test_a_page_waits_for_the_one_before_it_even_if_that_fails(monkeypatch):
    assert order_of_events(monkeypatch, 60, {"type": "http", "path": "/"}) == ["first", "second"]


def test_a_slow_page_holds_up_the_next_for_only_a_turn(monkeypatch):
    assert order_of_events(monkeypatch, 0, {"type": "http", "path": "/"}) == ["second", "first"]


@pytest.mark.parametrize(
    ("kind", "path"),
    [
        ("websocket", lambda: "/ws/play/"),
        ("http", lambda: reverse("games:steps")),
        ("http", lambda: reverse("healthz")),
        ("http", lambda: static("live/live.js")),
    ],
)
def test_moves_health_checks_and_files_do_not_wait(monkeypatch, kind, path):
    assert order_of_events(monkeypatch, 60, {"type": kind, "path": path()}) == ["second", "first"]
