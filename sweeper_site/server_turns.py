"""Lets HTTP requests start one after another, so that a rush of them does not hold up moves.

Django gives each request a thread, and Python runs one thread at a time. Forty at once finish no
sooner than forty in a row, but a move then waits behind all of them at each of its queries.
"""

import asyncio
from collections.abc import Awaitable, Callable
from typing import Any

Application = Callable[[Any, Any, Any], Awaitable[None]]

# A request that takes longer is probably waiting for something, and goes on beside the next.
TURN_SECONDS = 0.025
# Moves sent without a socket, and what costs next to nothing.
URGENT_PATHS = ("/play/steps/", "/healthz", "/static/")


class Turns:
    def __init__(self, application: Application) -> None:
        self._application = application
        self._turn = asyncio.Lock()

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        if scope["type"] != "http" or scope["path"].startswith(URGENT_PATHS):
            await self._application(scope, receive, send)
            return
        async with self._turn:
            request = asyncio.ensure_future(self._application(scope, receive, send))
            await asyncio.wait([request], timeout=TURN_SECONDS)
        await request
