"""What follows a win, once its move is committed. Only the winner's own reply waits for it."""

import asyncio
import logging
from concurrent.futures import ThreadPoolExecutor

from django.db import Error as DatabaseError

from games.models import Game, State
from games.outcomes import Changed, Outcome, WholeGame
from games.play import writer
from games.play.commands import MakeMove, Message
from games.signals import win_committed
from live.database import thread_connection

logger = logging.getLogger(__name__)
_threads = ThreadPoolExecutor(writer.THREADS, "wins")


def may_have_won(message: Message, outcome: Outcome) -> bool:
    match outcome:
        case Changed(game):
            return game.status == State.WON
        case WholeGame(shown) if message.commands:
            # The message may have gone on from its win to another game.
            first, *others = message.commands
            has_gone_on = isinstance(first, MakeMove) and any(c.game != first.game for c in others)
            return has_gone_on or (shown is not None and shown.status == State.WON)
    return False


async def follow(player_id: int) -> None:
    await asyncio.get_running_loop().run_in_executor(_threads, _announce, player_id)


def _announce(player_id: int) -> None:
    """The win is stored, so it is acknowledged whatever happens here."""
    try:
        with thread_connection():
            win_committed.send(Game, player_id=player_id, write=writer.between_batches)
    except Exception as error:
        is_bug = not isinstance(error, DatabaseError)
        logger.error("A win must wait to be judged: %s", error, exc_info=is_bug)
