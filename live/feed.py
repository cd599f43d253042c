"""One topic's viewers in this process, and the HTML that they were last sent.

Publications can be lost, and can overtake one another. So a publication is shown at once, but the
database has the last word: the snapshot is read again soon after, and at intervals.
"""

import asyncio
import json
import logging
import math
from collections.abc import Awaitable, Callable, Iterable
from concurrent.futures import ThreadPoolExecutor
from typing import Any

from django.db import Error as DatabaseError
from django.db import close_old_connections

from live import topics

# A socket's ASGI `send`. Daphne's never waits, so a slow viewer holds up nobody.
Viewer = Callable[[Any], Awaitable[None]]

RECHECK_SECONDS = 1.0
RESYNC_SECONDS = 10.0
RETRY_SECONDS = 3.0
# Viewers who arrive together, as after a restart, share one read.
SECONDS_BETWEEN_READS = 0.1
# Moves are served between batches, so this is the most that a broadcast puts before one.
SENDS_AT_A_TIME = 32

logger = logging.getLogger(__name__)
_reader = ThreadPoolExecutor(1, "snapshots")


class Feed:
    def __init__(self, topic: str) -> None:
        self.topic = topic
        self.viewers: set[Viewer] = set()
        # Those who wait for their first snapshot. Their page may be newer than `_html`.
        self._newcomers: set[Viewer] = set()
        self._html: str | None = None
        self._publications = 0
        self._loop = asyncio.get_running_loop()
        self._read_at = math.inf
        self._timer: asyncio.TimerHandle | None = None
        self._is_due, self._has_changed = asyncio.Event(), asyncio.Event()
        self._tasks = [asyncio.create_task(job) for job in (self._read(), self._broadcast())]

    def join(self, viewer: Viewer) -> None:
        self.viewers.add(viewer)
        self._newcomers.add(viewer)
        self.read_within(0)

    def leave(self, viewer: Viewer) -> None:
        self.viewers.discard(viewer)
        self._newcomers.discard(viewer)

    def close(self) -> None:
        if self._timer:
            self._timer.cancel()
        # A cancelled task holds this feed, so keeping it would make a cycle.
        while self._tasks:
            self._tasks.pop().cancel()

    def publish(self, html: str) -> None:
        self._publications += 1
        self._show(html)
        self.read_within(RECHECK_SECONDS)

    def read_within(self, seconds: float) -> None:
        if (at := self._loop.time() + seconds) < self._read_at:
            if self._timer:
                self._timer.cancel()
            self._read_at, self._timer = at, self._loop.call_at(at, self._is_due.set)

    def _show(self, html: str | None) -> None:
        if html != self._html:
            self._html = html
            self._has_changed.set()

    async def _read(self) -> None:
        while await self._is_due.wait():
            self._is_due.clear()
            self._read_at = math.inf
            self.read_within(RESYNC_SECONDS)
            newcomers, publications = set(self._newcomers), self._publications
            try:
                html = await self._loop.run_in_executor(_reader, _snapshot, self.topic)
            except Exception as error:
                is_bug = not isinstance(error, DatabaseError)
                logger.error("No snapshot of %s: %s", self.topic, error, exc_info=is_bug)
                await asyncio.sleep(RETRY_SECONDS)
                self.read_within(0)
                continue
            # A publication that came meanwhile may be newer, and has asked for a read of its own.
            if publications == self._publications:
                self._show(html)
            newcomers &= self._newcomers
            self._newcomers -= newcomers
            if not self._has_changed.is_set():
                await self._send(newcomers)
            await asyncio.sleep(SECONDS_BETWEEN_READS)

    async def _broadcast(self) -> None:
        # Changes that come during a broadcast are merged: only the last of them is sent.
        while await self._has_changed.wait():
            self._has_changed.clear()
            await self._send(self.viewers)

    async def _send(self, viewers: Iterable[Viewer]) -> None:
        # Each batch gets the latest HTML, so that two sends under way cannot put it out of order.
        html, event = None, {}
        for batch in batches(viewers):
            if self._html is None:
                return
            if html is not self._html:
                html, event = self._html, message({self.topic: self._html})
            await send_batch(batch, event)


def message(fields: dict[str, str]) -> Any:
    return {"type": "websocket.send", "text": json.dumps(fields)}


def batches(viewers: Iterable[Viewer]) -> list[list[Viewer]]:
    everyone = list(viewers)
    starts = range(0, len(everyone), SENDS_AT_A_TIME)
    return [everyone[start : start + SENDS_AT_A_TIME] for start in starts]


async def send_batch(viewers: list[Viewer], event: dict[str, Any]) -> None:
    for send in viewers:
        try:
            await send(event)
        except Exception:
            # Daphne raises for a socket that is closing. Its own task is about to remove it.
            logger.debug("A viewer missed a message.", exc_info=True)
    await asyncio.sleep(0)


def _snapshot(topic: str) -> str | None:
    try:
        return topics.snapshot(topic)
    finally:
        close_old_connections()
