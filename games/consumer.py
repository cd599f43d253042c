"""The game page's socket."""

from collections import Counter
from datetime import datetime, timedelta
from functools import partial
from typing import Any

from channels.consumer import get_handler_name
from channels.generic.websocket import AsyncWebsocketConsumer
from django.db import Error as DatabaseError
from django.utils import timezone

from accounts.sessions import SignIn
from games import database, limits, messages, refusals
from games.refusals import Refusal
from games.render import replies
from games.seat import Seat

SIGNED_OUT, TOO_MANY_SOCKETS = 4401, 4429
# Longer than a rush makes a player wait for a game and its board, or the wait would hide the haste.
_HASTY_RESTART = timedelta(seconds=1)

_open_sockets: Counter[int] = Counter()


class GameConsumer(AsyncWebsocketConsumer):
    seat: Seat | None = None
    restarted_at: datetime | None = None

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        # Channels' own loop joins the channel layer, makes a task for each message, and visits a
        # shared thread before each handler. A game needs none of that, and goes on without Redis.
        self.scope, self.base_send = scope, send
        try:
            while (event := await receive())["type"] != "websocket.disconnect":
                await getattr(self, get_handler_name(event))(event)
        finally:
            self._leave()

    async def connect(self) -> None:
        player = self.scope["user"]
        await self.accept()
        if player is None or not player.is_authenticated:
            await self._end(refusals.signed_out(), SIGNED_OUT)
        elif _open_sockets[player.pk] >= limits.SOCKETS_PER_PLAYER:
            await self._end(refusals.too_many_sockets(), TOO_MANY_SOCKETS)
        else:
            _open_sockets[player.pk] += 1
            session_key = self.scope["session"].session_key or ""
            self.sign_in = SignIn(player.pk, player.password, session_key)
            self.seat = Seat(player.pk, limits.Allowance(limits.MOVES))

    async def receive(self, text_data: str | None = None, bytes_data: bytes | None = None) -> None:
        at = timezone.now()
        if (seat := self.seat) is None:
            return
        try:
            message = messages.parse(text_data or "")
        except Refusal as refusal:
            await self.send(replies.text(replies.refused(refusal)))
            return
        if message.epoch == seat.refused_epoch:
            return
        reply = seat.admit(message, at)
        if reply is None:
            answer = partial(self._answer, seat, message, at)
            if seat.may_deal(message):
                reply = await database.run_patiently(answer)
            elif self._restarts_again(message, at) and not seat.game_is_finished:
                reply = await database.run_behind_moves(answer)
            else:
                reply = await database.run_at_once(answer)
        if reply is None:
            await self._end(refusals.signed_out(), SIGNED_OUT)
        else:
            await self.send(reply)

    def _restarts_again(self, message: messages.Message, at: datetime) -> bool:
        """Whether it asks for a new game so soon after the last that others should go first."""
        if not any(isinstance(step, messages.NewGameStep) for step in message.steps):
            return False
        previous, self.restarted_at = self.restarted_at, at
        return previous is not None and at - previous < _HASTY_RESTART

    def _answer(self, seat: Seat, message: messages.Message, at: datetime) -> str | None:
        try:
            is_signed_in = message.is_from(seat.player_id) and self.sign_in.stands(at)
            return seat.answer(message, at) if is_signed_in else None
        except DatabaseError as error:
            return seat.fail(message, error)
        finally:
            database.release_connection()

    async def _end(self, refusal: Refusal, code: int) -> None:
        self._leave()
        await self.send(replies.text(replies.refused(refusal)))
        await self.close(code)

    def _leave(self) -> None:
        if self.seat is not None:
            player_id, self.seat = self.seat.player_id, None
            _open_sockets[player_id] -= 1
            if not _open_sockets[player_id]:
                del _open_sockets[player_id]
