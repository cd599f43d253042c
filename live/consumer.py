"""The read-only socket. A page sends {"watch": [topic, ...]} and is sent {topic: html}."""

import asyncio
import contextlib
import json
from typing import Any

from channels.auth import get_user
from channels.consumer import get_handler_name
from channels.generic.websocket import AsyncWebsocketConsumer
from channels.sessions import SessionMiddlewareStack
from django.conf import settings
from django.db import Error as DatabaseError
from django.utils.translation import gettext as _

from live import hub, topics
from live.feed import message

BAD_REQUEST, SIGNED_OUT, FULL = 4400, 4401, 4429
# For each process, so that viewers never take the memory and open files that players need.
MOST_VIEWERS = 10_000
# A request costs a read of each topic, so a socket's requests are spaced out.
SECONDS_BETWEEN_REQUESTS = 0.1
SECONDS_BETWEEN_SESSION_CHECKS = 30.0


class LiveConsumer(AsyncWebsocketConsumer):
    is_refused = False

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        # Channels' own loop would give each socket a channel on the layer and two more tasks.
        self.scope, self.base_send = scope, send
        try:
            while (event := await receive())["type"] != "websocket.disconnect":
                if not self.is_refused:
                    await getattr(self, get_handler_name(event))(event)
        finally:
            hub.current().leave(send)

    async def connect(self) -> None:
        await self.accept()
        if len(hub.current().watched) >= MOST_VIEWERS:
            await self.refuse(_("The site has all the live viewers that it can serve."), FULL)
        else:
            hub.current().watch(self.base_send, set())

    async def receive(self, text_data: str | None = None, bytes_data: bytes | None = None) -> None:
        try:
            hub.current().watch(self.base_send, _requested_topics(text_data or ""))
        except topics.BadTopics as error:
            await self.refuse(str(error), BAD_REQUEST)
        else:
            await asyncio.sleep(SECONDS_BETWEEN_REQUESTS)

    async def refuse(self, text: str, code: int) -> None:
        self.is_refused = True
        hub.current().leave(self.base_send)
        await self.base_send(message({"error": text}))
        await self.close(code)


class MembersConsumer(LiveConsumer):
    """Serves a socket for as long as its session stands."""

    _guard: asyncio.Task[None] | None = None

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        try:
            await super().__call__(scope, receive, send)
        finally:
            if self._guard:
                self._guard.cancel()

    async def connect(self) -> None:
        await super().connect()
        await self._check_session()
        self._guard = asyncio.create_task(self._keep_checking())

    async def _keep_checking(self) -> None:
        while not self.is_refused:
            await asyncio.sleep(SECONDS_BETWEEN_SESSION_CHECKS)
            with contextlib.suppress(DatabaseError):
                await self._check_session()

    async def _check_session(self) -> None:
        # A session object keeps what it first read, so each check needs a new one.
        session = self.scope["session"]
        scope: Any = {"session": session.__class__(session.session_key)}
        if not (await get_user(scope)).is_authenticated:
            await self.refuse(_("This site is for members. Sign in to go on."), SIGNED_OUT)


_for_anyone: Any = LiveConsumer.as_asgi()
_for_members: Any = SessionMiddlewareStack(MembersConsumer.as_asgi())


async def application(scope: Any, receive: Any, send: Any) -> None:
    await (_for_members if settings.SWEEPER_MEMBERS_ONLY else _for_anyone)(scope, receive, send)


def _requested_topics(text: str) -> set[str]:
    try:
        names = json.loads(text)["watch"]
    except (ValueError, TypeError, KeyError, RecursionError):
        raise topics.BadTopics(_("Send a JSON object with a “watch” list.")) from None
    return topics.checked(names)
