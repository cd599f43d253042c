"""Real threads and commits. SQLite takes turns by itself, so these matter most on PostgreSQL."""

import contextlib
from functools import partial

import pytest

from contests import limits, ticker
from contests.daily import attempts
from contests.daily.models import DailyBoard
from contests.races import lobbies, quick, starting
from contests.races.models import Race
from contests.rooms import topics as room_topics
from contests.tests.playing import clear_some, lobby_of, lose, race_of
from games.models import Game
from games.refusals import Refusal
from games.signals import contest_progressed
from leaderboard.tests.test_concurrency import at_once
from tests.cast import make_player

pytestmark = pytest.mark.django_db(transaction=True)


def on_own_copy(action, race, *arguments):
    """As a request would, which reads the race for itself and may be refused."""

    def run():
        with contextlib.suppress(Refusal):
            action(Race.objects.get(pk=race.pk), *arguments)

    return run


def test_the_first_players_of_a_day_get_one_board_and_one_attempt_each(ada, bea, cyd):
    at_once(*[partial(attempts.start, player) for player in (ada, ada, bea, cyd)])
    assert (
        list(Game.objects.values_list("mines", flat=True)) == [DailyBoard.objects.get().mines] * 3
    )


def test_the_last_place_goes_to_one_player(clock):
    players = [make_player(f"racer{number}") for number in range(44)]
    race = lobby_of(*players[:39])
    at_once(*[on_own_copy(lobbies.join, race, player, clock.now) for player in players[39:]])
    assert race.members.count() == 40


def test_a_start_pressed_twice_while_another_joins_is_one_whole_race(ada, bea, cyd, clock):
    race = lobby_of(ada, bea)
    start = on_own_copy(starting.start, race, ada)
    at_once(start, start, on_own_copy(lobbies.join, race, cyd, clock.now))
    assert Game.objects.count() == race.members.count() == race.rounds.get().runs.count()
    assert len(set(Game.objects.values_list("mines"))) == 1


def test_runs_that_end_together_end_the_race_and_lead_to_one_rematch(ada, bea, cyd, clock):
    race, *games = race_of(ada, bea, cyd)
    at_once(*[partial(lose, game) for game in games])
    assert Race.objects.get().latest_round.is_over
    at_once(*[on_own_copy(starting.rematch, race, player, clock.now) for player in (ada, bea, cyd)])
    assert Race.objects.count() == 2


def test_those_who_press_quick_race_together_meet_in_one_race(ada, bea, cyd, clock):
    at_once(*[partial(quick.enter, player, clock.now) for player in (ada, ada, bea, cyd)])
    race = Race.objects.get()
    clock.now += limits.PUBLIC_START_AFTER
    at_once(*[partial(ticker.tick, clock.now)] * 3)
    assert Game.objects.count() == race.members.count() == 3


def test_progress_only_asks_for_a_refresh(ada, bea, clock, monkeypatch, django_assert_num_queries):
    race, game, _ = race_of(ada, bea)
    clock.advance(seconds=5)
    sent = []
    monkeypatch.setattr("live.hub.deliver", sent.append)
    clear_some(game, 1)
    with django_assert_num_queries(0):
        contest_progressed.send(Game, game=game)
    assert sent == [room_topics.of_race(race.code)] * 2
