"""The read-only socket. A page sends {"watch": [topic, ...]} and is sent {topic: html}."""

import asyncio
import contextlib
import json
from importlib import import_module
from typing import Any

from channels.auth import get_user
from channels.sessions import CookieMiddleware
from django.conf import settings
from django.db import Error as DatabaseError
from django.utils.translation import gettext as _

from live import hub, topics

BAD_REQUEST, SIGNED_OUT, FULL = 4400, 4401, 4429
# For each process, so that viewers never take the memory and open files that players need.
MOST_VIEWERS = 10_000
# A request costs a read of each topic, so a socket's requests are spaced out.
SECONDS_BETWEEN_REQUESTS = 0.1
SECONDS_BETWEEN_SESSION_CHECKS = 30.0


class Refused(Exception):
    """Closes the socket. It holds the reason in words, and the close code."""


async def _serve(scope: Any, receive: Any, send: Any) -> None:
    """Not a Channels consumer, which would give each socket a channel and two more tasks."""
    await receive()
    await send({"type": "websocket.accept"})
    try:
        if len(hub.start().viewers) >= MOST_VIEWERS:
            raise Refused(_("The site has all the live viewers that it can serve."), FULL)
        hub.start().watch(send, set())
        if settings.SWEEPER_MEMBERS_ONLY:
            await _answer_member(scope, receive, send)
        else:
            await _answer(scope, receive, send)
        return
    except Refused as refusal:
        text, code = refusal.args
    finally:
        hub.start().leave(send)
    await send(hub.message({"error": text}))
    await send({"type": "websocket.close", "code": code})


# Most sockets never need their session, so it is not read for them.
application: Any = CookieMiddleware(_serve)


async def _answer(scope: Any, receive: Any, send: Any, *, is_guest: bool = False) -> None:
    while (event := await receive())["type"] != "websocket.disconnect":
        names = _requested_topics(event.get("text") or "")
        allowed = topics.for_guests(names) if is_guest else names
        if names and not allowed:
            raise _signed_out()
        player_id = await _player_id(scope) if any(map(topics.has_readers, allowed)) else None
        if not hub.start().has_room(send, allowed):
            text = _("The limit is %(most)d watchers at a time. Try again in a while.")
            raise Refused(text % {"most": topics.LARGEST_AUDIENCE}, FULL)
        hub.start().watch(send, allowed, player_id)
        await asyncio.sleep(SECONDS_BETWEEN_REQUESTS)


async def _answer_member(scope: Any, receive: Any, send: Any) -> None:
    is_member = await _player_id(scope) is not None
    # Knowing a guests' topic by name is all it takes, since a party's projector has no session.
    if settings.SWEEPER_GUESTS and not is_member:
        return await _answer(scope, receive, send, is_guest=True)
    while is_member:
        with contextlib.suppress(TimeoutError):
            async with asyncio.timeout(SECONDS_BETWEEN_SESSION_CHECKS):
                return await _answer(scope, receive, send)
        with contextlib.suppress(DatabaseError):
            is_member = await _player_id(scope) is not None
    raise _signed_out()


def _signed_out() -> Refused:
    return Refused(_("This site is for members. Sign in to go on."), SIGNED_OUT)


async def _player_id(scope: Any) -> int | None:
    """Of the account that is signed in now. A session object keeps what it first read."""
    key = scope["cookies"].get(settings.SESSION_COOKIE_NAME)
    fresh: Any = {"session": import_module(settings.SESSION_ENGINE).SessionStore(key)}
    player_id: int | None = (await get_user(fresh)).pk
    return player_id


def _requested_topics(text: str) -> set[str]:
    try:
        return topics.checked(json.loads(text)["watch"])
    except topics.BadTopics as error:
        raise Refused(str(error), BAD_REQUEST) from None
    except (ValueError, TypeError, KeyError, RecursionError):
        raise Refused(_("Send a JSON object with a “watch” list."), BAD_REQUEST) from None
