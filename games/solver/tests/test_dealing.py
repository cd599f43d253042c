"""No-guess games, from a page's first click."""

from datetime import timedelta

import pytest
from django.utils import timezone

from games.models import Game
from games.solver import service
from games.solver.tests.referee import clears_without_guessing
from games.tests.page import Page, step
from games.tests.playing import new_game

pytestmark = pytest.mark.django_db(transaction=True)


def test_the_first_click_gets_a_no_guess_board_and_the_wait_is_not_on_the_clock(ada):
    game, now = new_game(ada, "field", "no-guess"), timezone.now()
    Page(ada).send(step(game, "reveal", 399), at=now - timedelta(seconds=2))
    game.refresh_from_db()
    assert clears_without_guessing(game.minefield, 399)
    assert game.started_at > now
    assert game.time_ms == 0


def test_without_a_board_nothing_starts_and_the_click_can_be_made_again(ada, monkeypatch):
    game, page = new_game(ada, "hard", "no-guess"), Page(ada)
    with monkeypatch.context() as patch:
        patch.setattr(service.RANKED_BOARDS, "most", 0)
        assert page.send(step(game, "reveal", 0)).refusal == "board-waits"
    assert Game.objects.values_list("status", "mines", "move_count").get() == ("ready", "", 0)
    assert page.send(step(game, "reveal", 0)).receipt["status"] == "playing"


def test_the_queue_knows_whose_click_it_is(ada, bea):
    pool = service.RANKED_BOARDS
    with pool.admit(ada.pk), pool.admit(ada.pk):
        for player, refusal in [(ada, "board-waits"), (bea, None)]:
            click = step(new_game(player, mode="no-guess"), "reveal", 0)
            assert Page(player).send(click).refusal == refusal
