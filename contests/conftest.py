from contextlib import nullcontext
from datetime import timedelta

import pytest
from django.test import Client
from django.utils import timezone

from contests import ticker
from contests.daily.models import day_of, end_of
from contests.tests import playing
from live import topics
from tests.cast import make_player


class Clock:
    """As time passes, the ticker does what is due. Setting `now` is a jump that it misses."""

    def __init__(self, now):
        self.now = now

    def advance(self, span=timedelta(0), **parts):
        self.now += span + timedelta(**parts)
        ticker.tick(self.now)

    def to_midnight(self, **offset):
        self.advance(end_of(day_of(self.now)) - self.now, **offset)

    @property
    def today(self):
        return day_of(self.now)


@pytest.fixture(autouse=True)
def clock(monkeypatch):
    """It stands at noon tomorrow, UTC, until a test moves it."""
    clock = Clock(end_of(day_of(timezone.now())) + timedelta(hours=12))
    monkeypatch.setattr(timezone, "now", lambda: clock.now)
    return clock


@pytest.fixture(autouse=True)
def _without_fair_play(settings):
    """The boards are random, so no fixed time is sure to pass for a hand's."""
    settings.SWEEPER_FAIR_PLAY = False


@pytest.fixture
def cyd(db):
    return make_player("cyd")


@pytest.fixture
def client_of(db):
    def signed_in(player):
        client = Client()
        if player:
            client.force_login(player)
        return client

    return signed_in


@pytest.fixture
def pushes(monkeypatch, django_capture_on_commit_callbacks):
    """Call it with an action, to get the HTML that its commit brings to viewers, by topic."""

    def pushed_by(action):
        sent = []
        monkeypatch.setattr("live.hub.deliver", sent.append)
        with monkeypatch.context() as patch, django_capture_on_commit_callbacks(execute=True):
            patch.setattr(playing, "committing", nullcontext)
            action()
            assert not sent, "A push must wait for the commit."
        return {topic: topics.snapshot(topic) for topic in sent}

    return pushed_by
