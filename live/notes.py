"""Passing news for a topic's viewers, such as where a pointer is. It is never stored or repeated.

A page is sent {"notes": {topic: {key: value}}}, with only the last value of each key.
"""

import asyncio
from collections.abc import Awaitable, Callable
from typing import Any

Notes = dict[str, dict[str, Any]]

SECONDS_BETWEEN_SENDS = 0.1
# An event loop that is this late has more important things to do.
BUSY_SECONDS = 0.05


class NoteSender:
    """Use it only on the hub's event loop."""

    def __init__(self, send: Callable[[Notes], Awaitable[None]]) -> None:
        self._send = send
        self._waiting: Notes = {}
        self._task: asyncio.Task[None] | None = None

    def add(self, notes: Notes) -> None:
        for topic, values in notes.items():
            self._waiting.setdefault(topic, {}).update(values)
        if self._task is None or self._task.done():
            self._task = asyncio.create_task(self._send_all())

    async def _send_all(self) -> None:
        loop = asyncio.get_running_loop()
        while self._waiting:
            due = loop.time() + SECONDS_BETWEEN_SENDS
            await asyncio.sleep(SECONDS_BETWEEN_SENDS)
            notes, self._waiting = self._waiting, {}
            if loop.time() - due < BUSY_SECONDS:
                await self._send(notes)
