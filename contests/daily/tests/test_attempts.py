import time
from datetime import timedelta

import pytest

from contests import dealing, limits, ticker
from contests.daily import attempts
from contests.daily.models import Attempt, DailyBoard
from contests.tests.playing import daily_game, lose, win
from games import engine
from games.models import Game
from games.refusals import Refusal
from games.solver.tests.referee import clears_without_guessing
from games.tests.playing import move, started_game, winning_tiles
from leaderboard.models import Best


def is_over(day, clock):
    ticker.tick(clock.now)
    return attempts.is_over(day, clock.now)


def is_public(game, clock):
    game.refresh_from_db()
    return game.is_finished and not game.is_secret(clock.now)


def test_everyone_gets_the_same_medium_board_opened_at_the_same_tile(ada, bea, clock):
    first = daily_game(ada)
    clock.advance(hours=3)
    second = daily_game(bea)
    assert (first.mines, first.tiles) == (second.mines, second.tiles)
    assert (first.level, first.mode, first.mines.count("*")) == ("medium", "no-guess", 40)
    assert "0" in first.tiles
    assert second.started_at == clock.now


def test_logic_alone_clears_the_board_from_its_first_tile(ada):
    game = daily_game(ada)
    assert clears_without_guessing(game.minefield, game.moves.get().tile)


def test_the_board_does_not_follow_from_the_date(ada, bea):
    first = daily_game(ada)
    DailyBoard.objects.all().delete()
    assert daily_game(bea).mines != first.mines


def test_starting_again_gives_no_second_attempt(ada):
    game = daily_game(ada)
    assert daily_game(ada) == game
    lose(game)
    assert daily_game(ada) == game
    assert Game.objects.count() == 1


def test_starting_keeps_a_solo_game_in_progress(ada):
    solo = started_game(ada)
    daily_game(ada)
    solo.refresh_from_db()
    assert solo.status == "playing"


def test_an_attempt_ends_after_thirty_minutes(ada, clock):
    game, day = daily_game(ada), clock.today
    clock.advance(minutes=29, seconds=59)
    move(game, "reveal", winning_tiles(game)[0])
    clock.advance(seconds=1)
    with pytest.raises(Refusal, match="run out"):
        move(game, "reveal", winning_tiles(game)[0])
    assert not is_over(day, clock)
    assert attempts.current(ada, clock.now).game.status == "expired"


def test_a_win_sets_no_level_record(ada):
    assert not win(daily_game(ada)).score.ranked
    assert not Best.objects.exists()


def test_a_game_across_midnight_counts_for_the_day_it_began(ada, bea, clock):
    day = clock.today
    clock.to_midnight(minutes=-1)
    late = daily_game(ada)
    clock.advance(minutes=2)
    assert daily_game(ada) == late
    assert daily_game(bea).mines != late.mines
    win(late, 120_000)
    assert Attempt.objects.get(game=late).board.day == day
    assert attempts.current(ada, clock.now) is None
    assert daily_game(ada).mines == daily_game(bea).mines


def test_the_day_is_secret_until_its_last_attempt_has_ended(ada, bea, clock):
    early, day = lose(daily_game(ada)), clock.today
    clock.to_midnight(seconds=-1)
    late = daily_game(bea)
    assert not is_over(day, clock)
    clock.advance(minutes=5)
    assert not is_over(day, clock)
    assert not is_public(early, clock)
    win(late, 300_000)
    assert is_over(day, clock)
    assert is_public(early, clock)
    assert is_public(late, clock)


def test_secrecy_outlasts_the_latest_attempt_even_if_nobody_looks(ada, bea, clock):
    early = lose(daily_game(ada))
    clock.to_midnight(microseconds=-1)
    late = daily_game(bea)
    assert timedelta(0) < early.secret_until - late.deadline < timedelta(seconds=1)


def test_a_day_with_nobody_playing_ends_at_midnight(ada, clock):
    game, day = win(daily_game(ada)), clock.today
    clock.to_midnight()
    assert is_over(day, clock)
    assert is_public(game, clock)


def test_nobody_starts_a_day_that_ended_while_its_board_was_dealt(ada, clock, monkeypatch):
    deal = dealing.deal
    monkeypatch.setattr(dealing, "deal", lambda *asked: clock.to_midnight() or deal(*asked))
    with pytest.raises(Refusal, match="just ended"):
        attempts.start(ada)
    assert not Game.objects.exists()


def test_a_process_whose_clock_is_behind_starts_nobody_on_a_public_board(ada, bea, clock):
    win(daily_game(ada))
    clock.to_midnight(seconds=-30)
    ticker.tick(clock.now + timedelta(seconds=31))
    with pytest.raises(Refusal, match="just ended"):
        attempts.start(bea)


def test_the_first_tile_is_in_the_middle(db):
    minefield, first_tile = dealing.deal(engine.LEVELS["easy"], asker_id=1)
    assert (minefield.grid.place(first_tile), minefield.opened(first_tile)) == ((4, 4), "0")


def test_a_day_that_a_wrong_clock_ended_opens_again_with_new_mines(ada, bea, clock):
    first, today = lose(daily_game(ada)), clock.today
    clock.advance(days=1)
    assert is_over(today, clock)
    clock.advance(days=-1)
    second = daily_game(bea)
    assert (second.status, second.mines == first.mines) == ("playing", False)
    assert daily_game(ada) == first
    assert not is_over(today, clock)


def test_an_attempt_goes_on_when_the_clock_is_set_back(ada, clock, monkeypatch):
    game, real_time = daily_game(ada), time.time
    clock.advance(hours=-1, seconds=5)
    monkeypatch.setattr(time, "time", lambda: real_time() - 3600)
    assert not game.is_counting_down(clock.now)
    assert game.clock_ms(clock.now) == pytest.approx(5000, abs=50)
    assert game.is_overdue(clock.now + limits.ATTEMPT_TIME)
