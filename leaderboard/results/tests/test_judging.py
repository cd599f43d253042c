"""A win is judged after its commit, off the writer, and counts once whatever happens in between."""

import threading
from datetime import timedelta
from unittest.mock import Mock

import pytest
from django.db import OperationalError
from django.utils import timezone

from accounts import deletion
from games.models import Game
from games.tests.page import Page, new, step
from games.tests.playing import move, started_game, unjudged_win, winning_tiles
from leaderboard import scores
from leaderboard.fair_play import evidence
from leaderboard.models import Score, UnjudgedWin
from leaderboard.results import judging
from leaderboard.tests.reading import listed
from leaderboard.tests.test_concurrency import at_once


def nearly_won(player):
    """The game, and the step that wins it."""
    game = started_game(player, at=timezone.now() - timedelta(seconds=60))
    *others, last = winning_tiles(game)
    for number, tile in enumerate(others, 1):
        move(game, "reveal", tile, 50_000 * number**2 // len(others) ** 2)
    return game, step(game, "reveal", last)


def judge_all():
    judging.judge_among(Game.objects.all())


@pytest.mark.parametrize("then", [[], [new("next-1")]], ids=["alone", "with New game"])
def test_a_win_counts_by_the_time_of_its_reply(transactional_db, ada, then):
    game, winning = nearly_won(ada)
    Page(ada).send(winning, *then)
    assert (ada.scores.in_rankings().get().game, UnjudgedWin.objects.count()) == (game, 0)


def test_others_move_while_a_win_is_judged(transactional_db, ada, bea, monkeypatch):
    (_, winning), other = nearly_won(ada), started_game(bea)
    winner, bystander, judge = Page(ada), Page(bea), scores.judge
    is_judging, has_moved = threading.Event(), threading.Event()

    def judge_slowly(game):
        is_judging.set()
        assert has_moved.wait(60)
        return judge(game)

    def move_meanwhile():
        assert is_judging.wait(60)
        assert bystander.send(step(other, "flag", other.mines.index("*"))).receipt["count"] == 2
        has_moved.set()

    monkeypatch.setattr(scores, "judge", judge_slowly)
    at_once(lambda: winner.send(winning), move_meanwhile)
    assert ada.scores.count() == 1


def test_a_win_whose_score_cannot_be_stored_is_sent_again(transactional_db, ada, monkeypatch):
    (_, winning), page = nearly_won(ada), Page(ada)
    with monkeypatch.context() as patch:
        patch.setattr(scores, "store", Mock(side_effect=OperationalError))
        assert page.send(winning).refusal == "not-stored"
    assert not ada.scores.exists()
    assert "?news" in page.send(winning).fragments
    assert (ada.scores.count(), ada.tallies.get().wins) == (1, 1)


def test_a_win_that_several_judge_at_once_counts_once(transactional_db, ada):
    unjudged_win(started_game(ada), 20_000)
    at_once(judge_all, judge_all, judge_all)
    assert (listed(), UnjudgedWin.objects.count()) == ([("ada", 20_000)], 0)


def test_a_kill_before_the_closer_look_does_not_spare_a_record_that_look(ada, monkeypatch):
    unjudged_win(started_game(ada), 20_000)
    monkeypatch.setattr(evidence, "is_unlike_a_hand", lambda *_: 1 / 0)
    with pytest.raises(ZeroDivisionError):
        judge_all()
    assert not ada.scores.get().is_doubted
    monkeypatch.setattr(evidence, "is_unlike_a_hand", lambda *_: True)
    judge_all()
    assert (ada.scores.get().is_doubted, UnjudgedWin.objects.count()) == (True, 0)


def test_the_result_of_an_unjudged_win_has_its_rank(ada, ada_client):
    game = unjudged_win(started_game(ada), 20_000)
    page = ada_client.get(f"/games/{game.public_id}/result/")
    assert page.context["earned"].place.rank == 1


def test_the_unjudged_win_of_a_deleted_player_never_counts(ada):
    unjudged_win(started_game(ada), 20_000)
    deletion.mark_deleted(ada)
    judge_all()
    assert Score.objects.count() == UnjudgedWin.objects.count() == 0
