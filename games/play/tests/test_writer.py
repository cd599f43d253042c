"""Work that waits together is committed together, and one failure leaves the rest alone."""

import asyncio
import threading
from functools import partial

import pytest
from asgiref.sync import async_to_sync
from django.db import IntegrityError, connection, transaction

from games.models import Game, Move
from games.play import writer
from games.tests.page import Page, step
from games.tests.playing import started_game
from tests.cast import make_player

pytestmark = pytest.mark.django_db(transaction=True)


@async_to_sync
async def together(*jobs):
    """Await these while the writer is held up, so that all wait for it at once."""
    is_held, may_go = threading.Event(), threading.Event()
    holding = asyncio.create_task(writer.write(lambda: (is_held.set(), may_go.wait(30))))
    await asyncio.to_thread(is_held.wait, 30)
    results = asyncio.gather(*jobs, return_exceptions=True)
    await asyncio.sleep(0)
    may_go.set()
    await holding
    return await results


@pytest.fixture
def games():
    return [started_game(make_player(name), "hard") for name in ("ada", "bea", "cal")]


def flags(games):
    return [Page(game.player).ask(step(game, "flag", game.tiles.index("."))) for game in games]


def counts(games):
    return [Game.objects.get(pk=game.pk).move_count for game in games]


def raise_a_bug():
    raise ZeroDivisionError


def break_a_constraint(game):
    Move.objects.create(game=game, number=1, action="flag", tile=0, ms=0)


def break_a_constraint_and_hide_it(game):
    with pytest.raises(IntegrityError):
        break_a_constraint(game)


@pytest.mark.parametrize("failure", ["bug", "constraint", "hidden"])
def test_a_failing_command_leaves_the_others_of_its_batch_alone(games, failure):
    failing = {
        "bug": raise_a_bug,
        "constraint": partial(break_a_constraint, games[0]),
        "hidden": partial(break_a_constraint_and_hide_it, games[0]),
    }
    first, *rest = flags(games)
    before, _, *after = together(first, writer.write(failing[failure]), *rest)
    assert [(reply.receipt["ack"], reply.refusal) for reply in (before, *after)] == [(1, None)] * 3
    assert (counts(games), Move.objects.count()) == ([2, 2, 2], 6)


def test_a_failed_commit_acknowledges_only_what_is_stored_and_publishes_nothing(games):
    pages, published = [Page(game.player) for game in games], []
    moves = [step(game, "flag", game.tiles.index(".")) for game in games]

    def fail_at_the_commit():
        with transaction.atomic(savepoint=False):
            transaction.on_commit(lambda: published.append(True))
            # Foreign keys are checked at the commit.
            Move.objects.create(game_id=0, number=1, action="flag", tile=0, ms=0)

    *replies, error = together(*map(Page.ask, pages, moves), writer.write(fail_at_the_commit))
    assert (type(error), published) == (IntegrityError, [])
    # Only SQLite shares the transaction.
    expected = ("not-stored", 1) if connection.vendor == "sqlite" else (None, 2)
    assert [*zip((reply.refusal for reply in replies), counts(games), strict=True)] == [
        expected
    ] * 3
    assert [page.send(move).receipt["count"] for page, move in zip(pages, moves, strict=True)] == [
        2
    ] * 3
    assert (counts(games), Move.objects.count()) == ([2, 2, 2], 6)


def test_a_stale_game_spoils_no_batch(games):
    page, tile = Page(games[0].player), games[0].tiles.index(".")
    page.send()
    Page(games[0].player).send(step(games[0], "flag", tile + 1))
    replies = together(page.ask(step(games[0], "flag", tile)), *flags(games[1:]))
    assert [reply.refusal for reply in replies] == ["out-of-turn", None, None]
    assert counts(games) == [2, 2, 2]
