"""What follows a win, once its move is committed. Only the winner's own reply waits for it."""

import asyncio
from concurrent.futures import ThreadPoolExecutor

from games.models import Game, State
from games.outcomes import Changed, Outcome, WholeGame
from games.play import writer
from games.play.commands import MakeMove, Message
from games.signals import win_committed
from live.database import thread_connection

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
    """After a DatabaseError the page sends its message again, and that leads here again."""
    await asyncio.get_running_loop().run_in_executor(_threads, _announce, player_id)


def _announce(player_id: int) -> None:
    with thread_connection():
        win_committed.send(Game, player_id=player_id, write=writer.between_batches)
