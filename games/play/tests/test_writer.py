"""Messages that wait together are committed together, and one's failure leaves the rest alone."""

import asyncio

import pytest
from asgiref.sync import async_to_sync
from django.db import IntegrityError, connection, transaction
from django.db.backends.utils import CursorWrapper

from games import lifecycle
from games.models import Game, Move
from games.play import moves
from games.tests.page import Page, step
from games.tests.playing import move, started_game, winning_tiles
from tests.cast import make_player

pytestmark = pytest.mark.django_db(transaction=True)


@async_to_sync
async def together(*asked):
    return await asyncio.gather(*asked, return_exceptions=True)


@pytest.fixture
def games():
    return [started_game(make_player(name), "hard") for name in ("ada", "bea", "cal")]


@pytest.fixture
def pages(games):
    """Each knows its game, as a page that has been playing does."""
    pages = [Page(game.player) for game in games]
    for page in pages:
        page.send()
    return pages


def flag(game, skip=0, number=None):
    hidden = [tile for tile, look in enumerate(game.tiles) if look == "."]
    return step(game, "flag", hidden[skip], number)


def flag_together(pages, games):
    return together(*map(Page.ask, pages, map(flag, games)))


def stored(games):
    """The number of each game's moves, on which its row and its list of moves must agree."""
    counts = [Game.objects.get(pk=game.pk).move_count for game in games]
    assert counts == [game.moves.count() for game in games]
    return counts


def break_a_key():
    # A foreign key is checked only at the commit.
    Move.objects.create(game_id=0, number=1, action="flag", tile=0, ms=0)


def break_a_check():
    Move.objects.create(game_id=0, number=1, action="flag", tile=0, ms=-1)


def test_the_moves_of_a_batch_share_their_queries_on_sqlite(pages, games, monkeypatch):
    verbs = []

    def noting(execute):
        def note(cursor, sql, *values):
            verbs.append(sql.split()[0])
            return execute(cursor, sql, *values)

        return note

    with monkeypatch.context() as patch:
        for name in ("execute", "executemany"):
            patch.setattr(CursorWrapper, name, noting(getattr(CursorWrapper, name)))
        flag_together(pages, games)
    shared, each = ["BEGIN", "SELECT", "UPDATE", "INSERT"], ["SELECT", "WITH"]
    assert sorted(verbs) == sorted(shared if connection.vendor == "sqlite" else each * 3)
    assert stored(games) == [2, 2, 2]


@pytest.mark.parametrize("fail", [break_a_check, break_a_key, lambda: 1 / 0])
def test_a_failing_command_or_commit_harms_nobody_else(pages, games, monkeypatch, fail):
    make_move, published = moves.make_move, []

    def make_move_or_fail(game, *move):
        if game == games[1]:
            fail()
        make_move(game, *move)
        transaction.on_commit(lambda: published.append(game.pk))

    with monkeypatch.context() as patch:
        patch.setattr(moves, "make_move", make_move_or_fail)
        first, failed, last = flag_together(pages, games)
    assert isinstance(failed, ZeroDivisionError) or failed.refusal == "not-stored"
    assert [(reply.receipt["ack"], reply.refusal) for reply in (first, last)] == [(1, None)] * 2
    assert (stored(games), sorted(published)) == ([2, 1, 2], [games[0].pk, games[2].pk])
    assert pages[1].send(flag(games[1])).receipt["count"] == 2


def test_an_error_that_is_caught_loses_no_acknowledged_move(pages, games, monkeypatch):
    make_move = moves.make_move

    def make_move_and_hide_an_error(game, *move):
        make_move(game, *move)
        if game == games[2]:
            with pytest.raises(IntegrityError):
                break_a_check()

    monkeypatch.setattr(moves, "make_move", make_move_and_hide_an_error)
    assert [reply.refusal for reply in flag_together(pages, games)] == [None] * 3
    assert stored(games) == [2, 2, 2]


def test_a_stale_game_is_read_again_and_harms_nobody_else(pages, games):
    move(Game.objects.get(pk=games[0].pk), "flag", flag(games[0], skip=1)["tile"])
    lifecycle.make_practice(games[1])
    replies = flag_together(pages, games)
    assert [reply.refusal for reply in replies] == ["out-of-turn", None, None]
    assert replies[1].receipt["practice"]
    assert stored(games) == [2, 2, 2]


def test_of_two_tabs_that_move_in_one_batch_one_is_refused(pages, games):
    (twin := Page(games[0].player)).send()
    replies = together(pages[0].ask(flag(games[0])), twin.ask(flag(games[0], skip=1)))
    assert {reply.refusal for reply in replies} == {None, "out-of-turn"}
    assert Game.objects.get(pk=games[0].pk).tiles.count("F") == 1


def test_a_whole_win_in_one_message_is_stored_with_all_its_moves(pages, games):
    game = started_game(games[0].player)
    clicks = [step(game, "reveal", tile, n) for n, tile in enumerate(winning_tiles(game), 2)]
    won, _ = together(pages[0].ask(*clicks), pages[1].ask(flag(games[1])))
    assert (won.receipt["status"], stored([game, games[1]])) == ("won", [len(clicks) + 1, 2])


def test_a_ban_stops_only_its_own_players_message(pages, games):
    games[1].player.status = "banned"
    games[1].player.save()
    assert [reply.refusal for reply in flag_together(pages, games)] == [None, "signed-out", None]
    assert stored(games) == [2, 1, 2]
