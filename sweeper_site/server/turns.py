"""Lets HTTP requests start one after another, and behind any moves that are waiting.

Django gives each request a thread, and Python runs one thread at a time. Forty at once finish no
sooner than forty in a row, but a move then waits behind all of them at each of its queries.
"""

import asyncio
import contextlib
import time
from collections.abc import Awaitable, Callable
from concurrent.futures import Executor
from typing import Any

Application = Callable[[Any, Any, Any], Awaitable[None]]

# Moves sent without a socket, and what costs next to nothing.
URGENT_PATHS = ("/play/steps/", "/healthz", "/static/")
# Neither a long request nor an endless line of moves may stop pages altogether.
LONGEST_TURN_SECONDS = 0.25
LONGEST_WAIT_FOR_MOVES_SECONDS = 0.1
# Those waits add up along the line, which would grow for as long as pages came faster than that.
OVERDUE_SECONDS = 5.0
# A process that uses less of a core than this is waiting for something, and has room for more.
BUSY_SHARE = 0.6
_GLANCE_SECONDS = 0.01
_SHORT_LINE_SECONDS = 0.003


class Turns:
    def __init__(self, application: Application, moves: Executor) -> None:
        self._application, self._moves = application, moves
        self._turn = asyncio.Lock()

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        if scope["type"] != "http" or scope["path"].startswith(URGENT_PATHS):
            await self._application(scope, receive, send)
            return
        overdue_at = time.monotonic() + OVERDUE_SECONDS
        async with self._turn:
            if (left := overdue_at - time.monotonic()) > 0:
                await _at_most(min(left, LONGEST_WAIT_FOR_MOVES_SECONDS), _let_pass(self._moves))
            request = asyncio.ensure_future(self._application(scope, receive, send))
            await _at_most(LONGEST_TURN_SECONDS, _while_computing(request))
        await request


async def _at_most(seconds: float, waiting: Awaitable[None]) -> None:
    with contextlib.suppress(TimeoutError):
        async with asyncio.timeout(seconds):
            await waiting


async def _let_pass(moves: Executor) -> None:
    """Go through the moves' own line, until that takes no time."""
    while True:
        joined = time.perf_counter()
        await asyncio.get_running_loop().run_in_executor(moves, int)
        if time.perf_counter() - joined < _SHORT_LINE_SECONDS:
            return


async def _while_computing(request: asyncio.Future[None]) -> None:
    while not request.done():
        clock, cpu = time.perf_counter(), time.process_time()
        await asyncio.wait([request], timeout=_GLANCE_SECONDS)
        if time.process_time() - cpu < BUSY_SHARE * (time.perf_counter() - clock):
            return
