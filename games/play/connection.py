"""A game page's socket and POST view, and the path that both take: text in, an outcome out."""

import logging
from collections import Counter
from dataclasses import replace
from datetime import datetime
from functools import lru_cache
from typing import Any, cast

from channels.db import database_sync_to_async
from django.db import Error as DatabaseError
from django.http import HttpRequest, HttpResponse
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.csrf import csrf_exempt, csrf_protect
from django.views.decorators.http import require_POST

from accounts.models import Player
from accounts.sessions import SignIn
from games import limits, refusals
from games.engine import Minefield
from games.models import Game
from games.outcomes import Outcome, Refused, WholeGame
from games.play import commands, writer
from games.play.applying import Job, NeedsBoard
from games.refusals import Refusal
from games.render import replies
from games.solver import service as solver

SIGNED_OUT, TOO_MANY_SOCKETS = 4401, 4429
_STATUSES = {"signed-out": 401, "malformed": 400, "too-large": 400}

logger = logging.getLogger(__name__)
_open_sockets: Counter[int] = Counter()


async def play_socket(scope: Any, receive: Any, send: Any) -> None:
    """A plain ASGI application. Channels' consumer classes join the channel layer and visit a
    shared thread for each message, and a game needs neither: it goes on without Redis.
    """

    async def reply(outcome: Outcome) -> None:
        await send({"type": "websocket.send", "text": replies.render(outcome)})

    async def close(refusal: Refusal, code: int) -> None:
        await reply(Refused(refusal))
        await send({"type": "websocket.close", "code": code})

    await receive()
    await send({"type": "websocket.accept"})
    player = scope["user"]
    if not player.is_authenticated:
        return await close(refusals.signed_out(), SIGNED_OUT)
    if _open_sockets[player.pk] >= limits.SOCKETS_PER_PLAYER:
        text = _("You have more than %(most)d game pages open, so this one answers more slowly.")
        refusal = Refusal("socket-limit", text % {"most": limits.SOCKETS_PER_PLAYER})
        return await close(refusal, TOO_MANY_SOCKETS)
    sign_in = SignIn.of(player, scope["session"].session_key)
    connection = Connection(sign_in, limits.Allowance(limits.MOVES))
    _open_sockets[player.pk] += 1
    try:
        while (event := await receive())["type"] == "websocket.receive":
            match await connection.answer(event.get("text") or "", timezone.now()):
                case Refused(refusal) if refusal.code == "signed-out":
                    return await close(refusal, SIGNED_OUT)
                case outcome if outcome:
                    await reply(outcome)
    finally:
        _open_sockets[player.pk] -= 1
        if not _open_sockets[player.pk]:
            del _open_sockets[player.pk]


@csrf_exempt
@require_POST
async def steps(request: HttpRequest) -> HttpResponse:
    """The way in for a game page that has no socket."""
    if (checked := await _check_sender(request)).status_code != 204:
        return checked
    player = cast(Player, request.user)
    sign_in = SignIn.of(player, request.session.session_key)
    connection = Connection(sign_in, _allowance_of(player.pk))
    outcome = await connection.answer(request.POST.get("message", ""), timezone.now())
    assert outcome, "A new connection has refused nothing, so it ignores nothing."
    return _response(outcome)


# This also hands back the request's database connection, which the writer may need.
@database_sync_to_async
def _check_sender(request: HttpRequest) -> HttpResponse:
    # The session comes first: when it has gone the CSRF cookie may have too, and the page must
    # hear "sign in" rather than "forbidden".
    if not request.user.is_authenticated:
        return _response(Refused(refusals.signed_out()))
    return csrf_protect(lambda _: HttpResponse(status=204))(request)


@lru_cache(maxsize=10_000)
def _allowance_of(player_id: int) -> limits.Allowance:
    """All of a player's requests to this process count as one connection."""
    return limits.Allowance(limits.MOVES)


def _response(outcome: Outcome) -> HttpResponse:
    code = outcome.refusal.code if isinstance(outcome, Refused) else ""
    return HttpResponse(replies.render(outcome), status=_STATUSES.get(code, 200))


class Connection:
    """What the server remembers of a page from one message to the next."""

    def __init__(self, sign_in: SignIn, allowance: limits.Allowance) -> None:
        self.sign_in, self.allowance = sign_in, allowance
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
            outcome = await _commit(Job(self.sign_in, message, at, self.game))
        self.game = None if isinstance(outcome, Refused) else outcome.game
        if isinstance(outcome, Refused | WholeGame) and outcome.refusal:
            self.refused_epoch = message.epoch
        return outcome


async def _commit(job: Job) -> Outcome:
    try:
        while isinstance(result := await writer.write(job), NeedsBoard):
            dealt = await _deal(result)
            # The wait for the solver is not on the player's clock.
            job = replace(result.job, at=timezone.now(), dealt=dealt)
    except DatabaseError as error:
        logger.error("A game's message was not stored: %s", error)
        text = _("The server cannot store moves just now. Yours are kept, and will be sent again.")
        return Refused(Refusal("not-stored", text, wait_ms=1000))
    return result


async def _deal(need: NeedsBoard) -> Minefield | Refusal:
    try:
        return await solver.deal_no_guess(need.level, need.tile, need.job.sign_in.player_id)
    except solver.SolverError as error:
        return error
