from datetime import timedelta

import pytest
from django.utils import timezone

from games import engine, lifecycle
from games.tests.playing import (
    finish_by_winning,
    lost_game,
    move,
    new_game,
    started_game,
    winning_tiles,
    won_game,
)
from leaderboard.models import Score
from leaderboard.scores import delete, set_standing
from leaderboard.signals import score_changed
from leaderboard.tests.reading import contest_win, listed, scored


def test_a_win_is_stored_with_the_servers_time(ada):
    game = won_game(ada, 12_345)
    score = Score.objects.get()
    assert (score.game, score.player, score.time_ms) == (game, ada, 12_345)
    assert (score.standing, score.flagless, score.achieved_at) == (
        "counted",
        True,
        game.finished_at,
    )


def test_a_flag_that_was_lifted_again_still_counts_as_planted(ada):
    game = started_game(ada)
    for _ in range(2):
        move(game, "flag", game.mines.index("*"), 0)
    assert not finish_by_winning(game, 20_000).score.flagless


def test_losses_practice_and_custom_boards_get_no_score(ada):
    lost_game(ada, 100)
    won_game(ada, level=engine.custom_level(9, 9, 10))
    practice = started_game(ada)
    lifecycle.make_practice(practice)
    assert finish_by_winning(practice, 20_000).status == "won"
    assert not Score.objects.exists()


def test_a_contests_win_is_scored_but_enters_no_ranking_even_when_restored(ada):
    score = contest_win(ada).score
    set_standing(score, "hidden")
    set_standing(score, "counted")
    assert not ada.bests.exists()
    assert not ada.tallies.exists()


@pytest.mark.parametrize("win", [won_game, contest_win])
def test_a_win_beyond_human_play_is_held(ada, win):
    score = win(ada, 200).score
    assert (score.standing, score.hold_reason) == ("held", "time")
    assert listed() == []


def test_a_rush_is_held_though_useless_clicks_fill_the_wait_before_it(ada):
    game = started_game(ada)
    for n in range(1, 40):
        move(game, "reveal", 0, 10 * n * n)
    assert finish_by_winning(game, game.time_ms + 200).score.hold_reason == "rate"


def test_fair_play_can_be_turned_off(ada, settings):
    settings.SWEEPER_FAIR_PLAY = False
    won_game(ada, 200)
    assert listed() == [("ada", 200)]


def test_an_unknown_standing_is_refused(ada):
    with pytest.raises(ValueError, match="gone"):
        set_standing(scored(ada, 9000), "gone")


def test_other_apps_hear_of_each_change(ada):
    heard = []

    def listen(score, **_):
        heard.append(score.standing)

    score_changed.connect(listen)
    score = won_game(ada, 200).score
    set_standing(score, "counted")
    delete(score)
    score_changed.disconnect(listen)
    assert heard == ["held", "counted", "hidden"]


def test_restarts_are_counted_apart_and_end_a_streak(ada):
    won_game(ada)
    won_game(ada)
    started_game(ada)
    new_game(ada)  # Given up before its first reveal, so it counts for nothing.
    won_game(ada)
    lost_game(ada)
    won_game(ada)
    ada.games.filter(status="abandoned").delete()
    tally = ada.tallies.get()
    assert (tally.games, tally.win_share, tally.restarts) == (5, 0.8, 1)
    assert (tally.streak, tally.longest_streak) == (1, 2)


@pytest.mark.parametrize("earlier_wins", [1, 20])
def test_the_winning_moves_queries_do_not_depend_on_earlier_wins(
    ada, earlier_wins, django_assert_num_queries
):
    for n in range(earlier_wins):
        scored(ada, 30_000 + n)
    game = started_game(ada, at=timezone.now() - timedelta(seconds=20))
    *others, last = winning_tiles(game)
    for n, tile in enumerate(others):
        move(game, "reveal", tile, 20 * n * n)
    # Three of these are for a record's timing: the top 3, the earlier wins and their moves.
    with django_assert_num_queries(21):
        move(game, "reveal", last, 20_000)
    assert listed() == [("ada", 20_000)]
