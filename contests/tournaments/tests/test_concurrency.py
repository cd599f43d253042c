"""Real threads and commits. SQLite takes turns by itself, so these matter most on PostgreSQL."""

from functools import partial

import pytest

from contests import ticker
from contests.tournaments import joining, running
from contests.tournaments.models import CalledOff, Tournament
from contests.tournaments.tests.holding import announce, fresh
from leaderboard.tests.test_concurrency import at_once

pytestmark = pytest.mark.django_db(transaction=True)


@pytest.fixture
def cup(ada, bea, cyd, clock):
    """It is due."""
    cup = announce(ada, ada, bea, is_weekly=True)
    clock.now = cup.starts_at
    return cup


def test_two_processes_start_one_round_and_one_next_week(cup, cyd, clock):
    attending = [partial(running.attend, fresh(cup), clock.now) for _ in range(2)]
    at_once(*attending, partial(joining.join, fresh(cup), cyd, clock.now))
    assert (cup.rounds.count(), cup.members.count(), Tournament.objects.count()) == (1, 3, 2)
    assert fresh(cup).due_at is not None


def test_calling_it_off_as_it_starts_leaves_no_game_running(cup, ada, clock):
    calling_off = partial(running.call_off, fresh(cup), CalledOff.BY_HAND, clock.now)
    at_once(partial(ticker.tick, clock.now), calling_off)
    assert not ada.games.in_progress().exists()
    assert Tournament.objects.coming().get().week == 1


def test_ending_a_series_as_it_starts_leaves_no_week_to_come(cup, clock):
    at_once(partial(ticker.tick, clock.now), partial(running.stop_series, cup.series, clock.now))
    assert not Tournament.objects.coming().filter(rounds=None).exists()


def test_a_double_tap_announces_one(ada):
    at_once(*[partial(announce, ada, is_weekly=True)] * 2)
    assert Tournament.objects.count() == 1
