"""Real threads and commits. SQLite takes turns by itself, so these matter most on PostgreSQL."""

from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta
from functools import partial
from threading import Barrier

import pytest
from django.db import connection
from django.utils import timezone

from games.tests.playing import move, started_game, winning_tiles
from leaderboard.scores import set_standing
from leaderboard.tests.reading import EASY, listed, scored
from tests.cast import make_player

pytestmark = pytest.mark.django_db(transaction=True)


@pytest.fixture(autouse=True)
def _without_fair_play(settings):
    settings.SWEEPER_FAIR_PLAY = False


def at_once(*actions):
    barrier = Barrier(len(actions))

    def run(action):
        connection.ensure_connection()
        barrier.wait()
        try:
            action()
        finally:
            connection.close()

    with ThreadPoolExecutor(len(actions)) as threads:
        list(threads.map(run, actions))


def winning_move(player, time_ms, at):
    game = started_game(player, at=at - timedelta(milliseconds=time_ms))
    *others, last = winning_tiles(game)
    for tile in others:
        move(game, "reveal", tile, 1)
    return partial(move, game, "reveal", last, time_ms)


def test_wins_in_the_same_instant_each_get_a_rank_of_their_own():
    now, times = timezone.now(), {"ada": 9000, "bea": 8000, "cyd": 9000, "dot": 7000}
    at_once(*[winning_move(make_player(name), ms, now) for name, ms in times.items()])
    assert listed() == [("dot", 7000), ("bea", 8000), ("ada", 9000), ("cyd", 9000)]
    bests = [EASY.best_of(entry.player_id, now) for entry in EASY.entries(now, 0, 4)]
    assert [EASY.place_of(best).rank for best in bests] == [1, 2, 3, 4]


def test_a_win_while_the_players_best_is_being_hidden_is_not_lost():
    ada = make_player("ada")
    for time_ms in range(9000, 8000, -100):
        hide = partial(set_standing, scored(ada, 1000), "hidden")
        at_once(winning_move(ada, time_ms, timezone.now()), hide)
        assert listed() == [("ada", time_ms)]
