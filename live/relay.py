"""Carries the names of changed topics between processes, over the channel layer.
Each also reports its audiences, and passes its notes on.

What is lost while Redis is away is not kept: when a process joins, all read their snapshots again.
"""

import asyncio
import contextlib
import logging
import time
from collections.abc import Callable
from typing import Any

from channels.layers import InMemoryChannelLayer, get_channel_layer

from live.audiences import Audiences
from live.notes import Notes, NoteSender

GROUP = "live"
TIMEOUT_SECONDS = 2.0
PROBE_SECONDS = 2.0
RETRY_SECONDS = 0.5

logger = logging.getLogger(__name__)
_command_has_failed = False


def is_needed() -> bool:
    return not isinstance(get_channel_layer(), InMemoryChannelLayer)


class Relay:
    """A server's one subscriber and one sender."""

    def __init__(
        self,
        read: Callable[[str], None],
        read_all: Callable[[], None],
        audiences: Audiences,
        hear_notes: Callable[[Notes], None],
    ) -> None:
        self._hear_notes, self._notes = hear_notes, NoteSender(self._send_notes)
        self._channel = ""
        self._read, self._read_all, self._audiences = read, read_all, audiences
        self._report_at = 0.0
        self._layer: Any = get_channel_layer()
        self._waiting: set[str] = set()
        self._has_news = asyncio.Event()
        self._is_failing = False
        self._task = asyncio.create_task(self._run())

    def send(self, topic: str) -> None:
        self._waiting.add(topic)
        self._has_news.set()

    def note(self, topic: str, key: str, value: Any) -> None:
        if not self._is_failing:
            self._notes.add({topic: {key: value}})

    async def _send_notes(self, notes: Notes) -> None:
        # `_run` notices a failure, and says so.
        with contextlib.suppress(Exception):
            await _send(set(), self._channel, notes=notes)

    def report_audiences(self) -> None:
        self._report_at = 0.0
        self._has_news.set()

    async def _run(self) -> None:
        while True:
            try:
                channel = self._channel = await asyncio.wait_for(self._join(), TIMEOUT_SECONDS)
                async with asyncio.TaskGroup() as tasks:
                    tasks.create_task(self._keep_receiving(channel))
                    tasks.create_task(self._keep_sending(channel))
            except Exception as error:
                if not self._is_failing:
                    logger.warning("Cannot hear other processes: %r", error)
                self._is_failing = True
            await asyncio.sleep(RETRY_SECONDS)

    async def _join(self) -> str:
        self._waiting.clear()
        # On Redis's publish and subscribe, this only drops our own connections.
        await self._layer.flush()
        channel: str = await self._layer.new_channel()
        await self._layer.group_add(GROUP, channel)
        await self._layer.group_send(GROUP, {"type": "joined"})
        if self._is_failing:
            logger.warning("Hearing other processes again.")
        self._is_failing = False
        self._read_all()
        return channel

    async def _keep_receiving(self, channel: str) -> None:
        while True:
            async with asyncio.timeout(PROBE_SECONDS + 2 * TIMEOUT_SECONDS):
                news = await self._layer.receive(channel)
            if news["type"] == "joined":
                self._read_all()
                self.report_audiences()
            elif news["type"] == "changes" and news["from"] != channel:
                self._take(news)

    def _take(self, news: dict[str, Any]) -> None:
        for topic in news["topics"]:
            self._read(topic)
        if "notes" in news:
            self._hear_notes(news["notes"])
        if "audiences" in news:
            # A change may have gone untold while the report was on its way.
            for topic in self._audiences.hear(news["from"], news["audiences"]):
                self.send(topic)

    async def _keep_sending(self, channel: str) -> None:
        while True:
            # A subscription that has died is only silent, so send even when there is no news.
            with contextlib.suppress(TimeoutError):
                async with asyncio.timeout(PROBE_SECONDS):
                    await self._has_news.wait()
            self._has_news.clear()
            changes, self._waiting = self._waiting, set()
            report = {}
            if (now := time.monotonic()) >= self._report_at:
                self._report_at = now + PROBE_SECONDS
                self._audiences.forget_silent()
                report["audiences"] = dict(self._audiences.own)
            await _send(changes, channel, **report)


def send_from_command(topic: str) -> None:
    """It gives up after one failure, so that a long job does not wait for Redis at each change."""
    global _command_has_failed
    try:
        if not _command_has_failed:
            asyncio.run(_send({topic}, "a command"))
    except Exception as error:
        logger.warning("Cannot publish to other processes: %r", error)
        _command_has_failed = True


async def _send(changes: set[str], sender: str, **report: dict[str, Any]) -> None:
    layer: Any = get_channel_layer()
    news = {"type": "changes", "from": sender, "topics": [*changes], **report}
    async with asyncio.timeout(TIMEOUT_SECONDS):
        await layer.group_send(GROUP, news)
