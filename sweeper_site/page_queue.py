"""Keeps pages from crowding out moves: they take turns, and only so many may wait.

Django gives each request a thread, and Python runs one thread at a time. Forty at once finish no
sooner than forty in a row, but a move then waits behind all of them at each of its queries.
"""

import asyncio
from io import BytesIO
from typing import Any

from asgiref.sync import iscoroutinefunction
from django.conf import settings
from django.core.handlers.asgi import ASGIRequest
from django.urls import Resolver404, resolve
from django.utils import translation
from django.utils.translation import gettext as _

from sweeper_site.middleware import Application, Scope, respond

REQUESTS_AT_ONCE = 1
# A request that takes longer is probably waiting, say for a mail server, and stops counting.
SECONDS_COUNTED = 0.5
# Room for a school's classes and a rush of visitors. Any more would wait until they gave up.
MOST_WAITING = 500
RETRY_SECONDS = 5

waiting = 0


def limit_requests(application: Application) -> Application:
    places = asyncio.Semaphore(REQUESTS_AT_ONCE)

    async def take_a_turn(scope: Scope, receive: Any, send: Any) -> None:
        global waiting
        waiting += 1
        try:
            await places.acquire()
        finally:
            waiting -= 1
        try:
            request = asyncio.ensure_future(application(scope, receive, send))
            await asyncio.wait([request], timeout=SECONDS_COUNTED)
        finally:
            places.release()
        await request

    async def middleware(scope: Scope, receive: Any, send: Any) -> None:
        if not _is_counted(scope["path"]):
            await application(scope, receive, send)
        elif waiting < MOST_WAITING:
            await take_a_turn(scope, receive, send)
        else:
            await _refuse(scope, send)

    return middleware


def _is_counted(path: str) -> bool:
    """A view is async because it waits: for the writer of moves, or for a worker process."""
    if path.startswith(("/healthz", settings.STATIC_URL)):
        return False
    try:
        return not iscoroutinefunction(resolve(path).func)
    except Resolver404:
        return True


async def _refuse(scope: Scope, send: Any) -> None:
    """Without a template or a query, which would be one more page."""
    with translation.override(translation.get_language_from_request(ASGIRequest(scope, BytesIO()))):
        text = _(
            "The site is busy: %(most)d pages are already waiting, so nothing was done."
            " Try again in a moment."
        ) % {"most": MOST_WAITING}
    headers = {
        "content-type": "text/plain; charset=utf-8",
        "retry-after": str(RETRY_SECONDS),
    }
    if scope["method"] == "GET":
        # Browsers ignore Retry-After. After a form, this would ask again without what was typed.
        headers["refresh"] = str(RETRY_SECONDS)
    await respond(send, 503, headers, text.encode())
