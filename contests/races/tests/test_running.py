from datetime import timedelta

import pytest

from accounts.changes import ban
from accounts.deletion import erase, mark_deleted
from contests import dealing, pruning
from contests.races import lists, lobbies, starting
from contests.races.models import Race
from contests.rooms import topics as room_topics
from contests.tests.playing import (
    clear_some,
    daily_game,
    lobby_of,
    lose,
    names_in,
    race_of,
    results_of,
    win,
)
from games import lifecycle
from games.models import Game
from games.refusals import Refusal
from games.tests.playing import move, started_game, winning_tiles
from leaderboard.models import Best
from leaderboard.scores import set_standing
from tests.cast import make_player


def places(race):
    return [(run.place, run.name) for run in results_of(race)]


def phase(race, clock):
    return Race.objects.find(race.code).phase(clock.now)


@pytest.mark.parametrize("level", ["easy", "medium", "hard", "field"])
def test_all_get_one_board_and_one_clock_after_three_seconds(ada, bea, clock, level):
    _, first, second = race_of(ada, bea, level=level)
    assert (first.mines, first.tiles) == (second.mines, second.tiles)
    assert (first.level, first.mode) == (level, "no-guess")
    assert first.started_at == second.started_at == clock.now + timedelta(seconds=3)
    with pytest.raises(Refusal, match="not started"):
        move(first, "reveal", winning_tiles(first)[0])


def test_a_race_needs_two_players(ada):
    with pytest.raises(Refusal, match="at least 2"):
        starting.start(lobby_of(ada), ada)


def test_the_race_starts_with_those_who_are_ready_once_it_is_dealt(
    ada, bea, cyd, clock, monkeypatch
):
    race, deal = lobby_of(ada, bea), dealing.deal

    def deal_slowly(*asked):
        clock.advance(seconds=2)
        lobbies.leave(race, bea, clock.now)
        lobbies.join(race, cyd, clock.now)
        return deal(*asked)

    monkeypatch.setattr(dealing, "deal", deal_slowly)
    starting.start(race, ada)
    assert {game.player for game in Game.objects.all()} == {ada, cyd}
    assert race.latest_round.starts_at == clock.now + timedelta(seconds=3)


def test_a_race_takes_no_other_game_away(ada, bea):
    others = [started_game(ada), daily_game(ada), race_of(ada, bea)[1]]
    race_of(ada, bea)
    assert set(others) < set(ada.games.in_progress())


def test_there_are_no_aids_and_no_records(ada, bea, clock):
    _, game, _ = race_of(ada, bea)
    with pytest.raises(Refusal, match="no hints and no pause"):
        lifecycle.set_paused(game, True, clock.now)
    assert not win(game).score.ranked
    assert not Best.objects.exists()


def test_finishers_rank_by_time_and_the_rest_by_progress(db, clock):
    players = [make_player(name) for name in ("idle", "idle2", "slow", "boom", "fast", "going")]
    race, _, _, slow, boom, fast, going = race_of(*players)
    clock.advance(seconds=3)
    win(slow, 90_000)
    win(fast, 40_000)
    lose(clear_some(boom, 25))
    clear_some(going, 12)
    order = ["fast", "slow", "boom", "going", "idle", "idle2"]
    assert places(race) == list(zip([1, 2, 3, 4, 5, 5], order, strict=True))


def test_progress_counts_from_the_opening_and_none_shows_in_the_countdown(ada, bea, clock):
    race, game, _ = race_of(ada, bea, level="hard")
    assert [run.percent for run in results_of(race)] == [0, 0]
    clock.advance(seconds=3)
    given = sum(tile.isdigit() for tile in game.tiles)
    opened = sum(tile.isdigit() for tile in clear_some(game, 5).tiles) - given
    assert results_of(race)[0].progress == pytest.approx(opened / (30 * 16 - 99 - given))


@pytest.mark.parametrize("standing", ["held", "hidden"])
def test_a_win_that_does_not_count_has_no_rank(ada, bea, clock, pushes, standing):
    race, fast, slow = race_of(ada, bea)
    win(slow, 90_000)
    score = win(fast, 40_000).score
    pushed = pushes(lambda: set_standing(score, standing))
    assert names_in(pushed[room_topics.of_race(race.code)]) == ["bea", "ada"]
    assert places(race) == [(1, "bea"), (None, "ada")]


def test_the_last_run_ends_the_race_and_its_secrecy(ada, bea, clock, pushes):
    race, first, second = race_of(ada, bea)
    clock.advance(seconds=63)
    topic = room_topics.of_race(race.code)
    assert 'data-phase="running"' in pushes(lambda: win(first))[topic]
    assert Game.objects.filter(secret_until__gt=clock.now).count() == 2
    assert 'data-phase="over"' in pushes(lambda: lose(second))[topic]
    assert not Game.objects.filter(secret_until__gt=clock.now).exists()


def test_a_race_ends_at_its_limit_though_nobody_moves(ada, bea, clock, pushes):
    race, *_ = race_of(ada, bea)
    clock.advance(minutes=10, seconds=2)
    assert phase(race, clock) == "running"
    pushed = pushes(lambda: clock.advance(seconds=1))
    assert pushed[room_topics.of_race(race.code)].count("Time up") == 2
    assert set(Game.objects.values_list("status", "finished_at")) == {("expired", clock.now)}


def test_pruning_ends_contests_that_nobody_looks_at(ada, bea, clock):
    race_of(ada, bea)
    daily_game(ada)
    pruning.end_overdue(clock.now)
    assert Game.objects.in_progress().count() == 3
    clock.now += timedelta(days=1)
    pruning.end_overdue(clock.now)
    assert not Game.objects.in_progress().exists()
    assert not pruning.expired_lobbies(clock.now).exists()


@pytest.mark.parametrize("depart", [ban, erase, mark_deleted])
def test_a_race_goes_on_without_a_host_who_is_gone(ada, bea, cyd, clock, pushes, depart):
    race, _, second, third = race_of(ada, bea, cyd)
    clock.advance(seconds=63)
    assert names_in(pushes(lambda: depart(ada))[room_topics.of_race(race.code)]) == ["bea", "cyd"]
    lose(second, 60_000)
    win(third)
    assert phase(race, clock) == "over"
    assert places(race) == [(1, "cyd"), (2, "bea")]
    # A ban can be lifted, and the board is public now.
    assert not Game.objects.in_progress().exists()


def test_all_who_ask_for_a_rematch_get_the_same_one(ada, bea, cyd, clock):
    race, first, second = race_of(ada, bea, level="hard")
    for player in (ada, cyd):
        with pytest.raises(Refusal, match="once their run is over"):
            starting.rematch(race, player, clock.now)
    lose(second)
    following = starting.rematch(race, bea, clock.now)
    lose(first)
    assert starting.rematch(race, ada, clock.now) == following
    assert following.level == "hard"
    assert following.get_absolute_url() in lists.race_snapshot(race.code)
    clock.advance(hours=1)
    assert following.code not in lists.race_snapshot(race.code)
    assert starting.rematch(race, ada, clock.now) != following


def test_standings_cost_the_same_queries_for_any_number(db, clock, django_assert_num_queries):
    race, *_ = race_of(*[make_player(f"racer{number}") for number in range(40)])
    clock.advance(seconds=3)
    with django_assert_num_queries(3):
        assert len(names_in(lists.race_snapshot(race.code))) == 40
