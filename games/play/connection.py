"""The path that every message of a game page takes: text in, an outcome out."""

import asyncio
import logging
from collections.abc import Callable
from dataclasses import replace
from datetime import datetime

from django.db import Error as DatabaseError
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts import languages
from accounts.sessions import SignIn
from games import limits, topics
from games.engine import Minefield
from games.models import Game
from games.outcomes import Outcome, Refused, WholeGame
from games.play import commands, wins, writer
from games.play.applying import Job, NeedsBoard
from games.refusals import Refusal
from games.solver import service as solver
from live import publishing

logger = logging.getLogger(__name__)

# A page takes 4 s of silence for a dead socket, so before that it is told to send its click again.
DEAL_SECONDS = 3
# Each is told of every message that is answered, and when it came. They must be quick.
observers: list[Callable[[commands.Message, Outcome, datetime], None]] = []


class Connection:
    """What the server remembers of a page from one message to the next."""

    def __init__(self, sign_in: SignIn, allowance: limits.Allowance) -> None:
        self.sign_in, self.allowance = sign_in, allowance
        self.language = languages.active()
        # The game as last committed. It spares a move its read, and is safe because a write based
        # on a stale game changes nothing.
        self.game: Game | None = None
        # The commands behind a refused one were made on a board that did not come about. They are
        # ignored until the page has heard of the refusal, which it shows by a new epoch.
        self.refused_epoch: int | None = None

    async def answer(self, text: str, at: datetime) -> Outcome | None:
        """Commit a message that arrived at `at`, and say what came of it, unless it is ignored."""
        try:
            message = commands.parse(text)
        except Refusal as refusal:
            return Refused(refusal)
        if message.epoch == self.refused_epoch:
            return None
        if wait_ms := self.allowance.spend(len(message.commands) or 1, at.timestamp()):
            why = _("The limit is %(rate)d moves a second. Yours are kept, and follow in a moment.")
            why %= {"rate": limits.MOVES.per_second}
            outcome: Outcome = Refused(Refusal("move-rate", why, wait_ms))
        else:
            outcome = await _commit(
                Job(self.sign_in, message, at, self.game, language=self.language)
            )
        self.game = None if isinstance(outcome, Refused) else outcome.game
        if self.game and message.commands:
            publishing.refresh_if_watched(topics.of(self.game))
        if isinstance(outcome, Refused | WholeGame) and outcome.refusal:
            self.refused_epoch = message.epoch
        for observe in observers:
            observe(message, outcome, at)
        return outcome


async def _commit(job: Job) -> Outcome:
    try:
        while isinstance(result := await writer.write(job), NeedsBoard):
            dealt = await _deal(result)
            # The wait for the solver is not on the player's clock.
            job = replace(result.job, at=timezone.now(), dealt=dealt)
        if wins.may_have_won(job.message, result):
            await wins.follow(job.sign_in.player_id)
    except DatabaseError as error:
        return not_stored(error)
    return result


def not_stored(error: DatabaseError) -> Refused:
    logger.error("A game's message was not stored: %s", error)
    text = _("The server cannot store moves just now. Yours are kept, and will be sent again.")
    return Refused(Refusal("not-stored", text, wait_ms=1000))


async def _deal(need: NeedsBoard) -> Minefield | Refusal:
    try:
        async with asyncio.timeout(DEAL_SECONDS):
            return await solver.deal_no_guess(need.level, need.tile, need.job.sign_in.player_id)
    except (solver.SolverBusy, TimeoutError):
        text = _("Many boards are being laid. Yours follows, and its clock starts only then.")
        return Refusal("board-waits", text, wait_ms=500)
    except solver.SolverError as error:
        return error
