"""A game page's socket."""

from collections import Counter
from typing import Any

from channels.db import database_sync_to_async
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts import guests
from accounts.sessions import SignIn
from games import limits, refusals
from games.outcomes import Outcome, Refused
from games.play import pointing
from games.play.connection import Connection
from games.refusals import Refusal
from games.render import replies
from games.render.ahead import SentAhead

SIGNED_OUT, TOO_MANY_SOCKETS = 4401, 4429

_open_sockets: Counter[int] = Counter()


async def play_socket(scope: Any, receive: Any, send: Any) -> None:
    """A plain ASGI application. Channels' consumer classes join the channel layer and visit a
    shared thread for each message, and a game needs neither: it goes on without Redis.
    """
    sent = SentAhead()

    async def reply(outcome: Outcome) -> None:
        await send({"type": "websocket.send", "text": replies.render(outcome, sent)})

    async def close(refusal: Refusal, code: int) -> None:
        await reply(Refused(refusal))
        await send({"type": "websocket.close", "code": code})

    await receive()
    await send({"type": "websocket.accept"})
    player = scope["user"]
    if not player.is_authenticated:
        player = await database_sync_to_async(guests.of_session)(scope["session"])
    if player is None:
        return await close(refusals.signed_out(), SIGNED_OUT)
    if _open_sockets[player.pk] >= limits.SOCKETS_PER_PLAYER:
        text = _("You have more than %(most)d game pages open, so this one answers more slowly.")
        refusal = Refusal("socket-limit", text % {"most": limits.SOCKETS_PER_PLAYER})
        return await close(refusal, TOO_MANY_SOCKETS)
    sign_in = SignIn.of(player, scope["session"].session_key)
    connection = Connection(sign_in, limits.Allowance(limits.MOVES))
    pointer = pointing.Pointer()
    _open_sockets[player.pk] += 1
    try:
        while (event := await receive())["type"] == "websocket.receive":
            if (text := event.get("text") or "").startswith(pointing.PREFIX):
                pointer.pass_on(text, connection.game)
                continue
            match await connection.answer(text, timezone.now()):
                case Refused(refusal) if refusal.code == "signed-out":
                    return await close(refusal, SIGNED_OUT)
                case outcome if outcome:
                    await reply(outcome)
    finally:
        _open_sockets[player.pk] -= 1
        if not _open_sockets[player.pk]:
            del _open_sockets[player.pk]
