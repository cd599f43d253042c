import re
from random import Random

import pytest
from django.urls import reverse
from django.utils import timezone

from games import engine, lifecycle
from games.analysis.tests.reading import words
from games.models import Game
from games.solver import service
from games.solver.tests.positions import drawn
from games.tests import boards
from games.tests.boards import FORCED, PROVABLE, contest_game, game_on
from games.tests.playing import lost_game, move, new_game, started_game


def hint(client, game):
    response = client.post(reverse("analysis:hint"), {"game": getattr(game, "public_id", game)})
    assert response.status_code == 200
    return response.text


def assert_refused(client, game, reason):
    text = hint(client, game)
    assert reason in text
    assert "data-mark" not in text


def test_a_hint_says_why(ada_client, ada):
    minefield = drawn(".......", ".......", "*..*...", ".......", "*.....*")
    text = words(hint(ada_client, game_on(minefield, ada, ("flag", 28))))
    assert text.startswith(
        "The tile at column 2, row 3 is safe."
        " The 1 (column 5, row 2) touches only one closed tile, so that is a mine."
        " The 1 (column 3, row 2) now has its mine, so its other neighbours are safe."
    )


def test_the_largest_board_gets_a_hint(ada_client, ada):
    minefield = engine.lay_mines(engine.custom_level(100, 100, 1500), 0, Random(1))
    (tile,) = re.findall(
        r'data-mark-tile="(\d+)" data-mark="safe"', hint(ada_client, game_on(minefield, ada))
    )
    assert int(tile) not in minefield.mines


def test_a_hint_says_when_it_needs_the_mine_count(ada_client, ada):
    text = hint(ada_client, game_on(drawn("..*..", ".....", "*.*..", ".....", "....."), ada))
    assert "data-needs-count" in text
    assert "would be more than the board’s 3 mines." in words(text)
    assert "Where the marked number is column 2, row 2" in words(text)


def test_of_equal_proofs_a_hint_takes_the_nearest_to_the_last_move(ada_client, ada):
    text = hint(ada_client, game_on(PROVABLE, ada, ("flag", 19)))
    assert 'data-mark-tile="14" data-mark="safe">column 5, row 3</span> is safe.' in text


def test_with_no_safe_tile_a_hint_is_the_safest(ada_client, ada):
    text = hint(ada_client, game_on(FORCED, ada))
    assert 'data-mark-tile="3" data-mark="safest"' in text
    assert "6.3%" in text


def test_a_flagged_tile_is_offered_only_if_no_other_is_as_safe(ada_client, ada):
    game = game_on(PROVABLE, ada, ("flag", 14), ("flag", 10))
    assert f'data-mark-tile="{boards.PROVEN_SAFE}"' in hint(ada_client, game)
    game.refresh_from_db()
    move(game, "flag", boards.PROVEN_SAFE)
    assert "Lift its flag first." in hint(ada_client, game)


def test_the_game_is_practice_even_if_the_solver_then_fails(ada_client, ada, monkeypatch):
    monkeypatch.setattr(service.ODDS, "most", 0)
    game = started_game(ada)
    assert game.ranked
    assert_refused(ada_client, game, "The solver is busy")
    game.refresh_from_db()
    assert (game.practice, game.ranked) == (True, False)


def test_a_move_that_slips_in_does_not_save_the_ranking(ada_client, ada, monkeypatch):
    game, make_practice = started_game(ada), lifecycle.make_practice

    def after_a_move(stale):
        monkeypatch.undo()
        move(game, "flag", game.mines.index("*"))
        make_practice(stale)

    monkeypatch.setattr(lifecycle, "make_practice", after_a_move)
    assert "data-mark" in hint(ada_client, game)
    assert not Game.objects.get().ranked


def test_no_hint_in_a_contest(ada_client, ada):
    assert_refused(ada_client, contest_game(ada), "Contests have no hints")


def test_no_hint_while_paused(ada_client, ada):
    lifecycle.set_paused(game := started_game(ada), True, timezone.now())
    assert_refused(ada_client, game, "paused")


@pytest.mark.parametrize(("make", "reason"), [(new_game, "not started"), (lost_game, "is over")])
def test_a_hint_before_or_after_play_changes_nothing(ada_client, ada, make, reason):
    assert_refused(ada_client, make(ada), reason)
    assert Game.objects.get().ranked


def test_nobody_else_gets_a_hint_or_spoils_the_ranking(client, ada, bea):
    game = started_game(ada)
    assert_refused(client, game, "signed out")
    client.force_login(bea)
    assert_refused(client, game, "no such game")
    assert Game.objects.get().ranked


@pytest.mark.parametrize("public_id", ["", "\0", "é" * 16, "a" * 9999, "<b>"], ids=len)
def test_an_unknown_game_is_named_as_such(ada_client, public_id):
    assert_refused(ada_client, public_id, "no such game")


def test_a_link_cannot_ask_for_a_hint(ada_client, ada):
    response = ada_client.get(reverse("analysis:hint"), {"game": started_game(ada).public_id})
    assert response.status_code == 405
