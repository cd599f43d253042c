"""Carries publications between processes, over the channel layer.

Each direction has a thread of its own, so that a Redis that is slow or gone holds up nothing. What
is lost meanwhile is not kept: feeds read their snapshots again.
"""

import asyncio
import contextlib
import logging
import secrets
import threading
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor, wait
from typing import Any

from channels.layers import InMemoryChannelLayer, get_channel_layer

GROUP = "live"
TIMEOUT_SECONDS = 2.0
PROBE_SECONDS = 2.0
RETRY_SECONDS = 0.5

logger = logging.getLogger(__name__)
_THIS_PROCESS = secrets.token_hex(8)


def _shared_layer() -> Any:
    """The channel layer, or None if no other process can hear it."""
    layer = get_channel_layer()
    return None if isinstance(layer, InMemoryChannelLayer) else layer


class Sender:
    def __init__(self) -> None:
        self._thread = ThreadPoolExecutor(1, "live-sender")
        self._lock = threading.Lock()
        self._waiting: dict[str, str] = {}
        # The layer keeps its connection for as long as the loop that it was opened on.
        self._runner = asyncio.Runner()
        self._is_failing = False

    def send(self, topic: str, html: str) -> None:
        with self._lock:
            is_queued = topic in self._waiting
            self._waiting[topic] = html
        if not is_queued:
            sent = self._thread.submit(self._send, topic)
            # Once Python has begun to exit, asyncio can no longer look up a host's name.
            if _is_command() and not self._is_failing:
                wait([sent], 3 * TIMEOUT_SECONDS)

    def _send(self, topic: str) -> None:
        with self._lock:
            html = self._waiting.pop(topic)
        news = {"type": "publication", "from": _THIS_PROCESS, "topic": topic, "html": html}
        # The first try may only find out that Redis has restarted since the last.
        error = self._try(news)
        if error and not self._is_failing and (error := self._try(news)):
            logger.warning("Cannot publish to other processes: %r", error)
        self._is_failing = error is not None

    def _try(self, news: dict[str, str]) -> Exception | None:
        try:
            sending = _shared_layer().group_send(GROUP, news)
            self._runner.run(asyncio.wait_for(sending, TIMEOUT_SECONDS))
        except Exception as error:
            with contextlib.suppress(Exception):
                self._runner.close()
            self._runner = asyncio.Runner()
            return error
        return None


class Subscriber(threading.Thread):
    def __init__(self, deliver: Callable[[str, str], None], resync: Callable[[], None]) -> None:
        super().__init__(name="live-subscriber", daemon=True)
        self._deliver, self._resync = deliver, resync
        self._is_failing = False

    def run(self) -> None:
        while True:
            try:
                asyncio.run(self._listen(_shared_layer()))
            except Exception as error:
                if not self._is_failing:
                    logger.warning("Cannot hear other processes: %r", error)
                self._is_failing = True
            time.sleep(RETRY_SECONDS)

    async def _listen(self, layer: Any) -> None:
        async with asyncio.timeout(TIMEOUT_SECONDS):
            channel = await layer.new_channel()
            await layer.group_add(GROUP, channel)
        if self._is_failing:
            logger.warning("Hearing other processes again.")
        self._is_failing = False
        self._resync()
        await asyncio.gather(self._receive(layer, channel), self._probe(layer, channel))

    async def _receive(self, layer: Any, channel: str) -> None:
        while True:
            async with asyncio.timeout(PROBE_SECONDS + 2 * TIMEOUT_SECONDS):
                news = await layer.receive(channel)
            if news["type"] == "publication" and news["from"] != _THIS_PROCESS:
                self._deliver(news["topic"], news["html"])

    async def _probe(self, layer: Any, channel: str) -> None:
        """A subscription that has died is only silent, so give it something to hear."""
        while True:
            await asyncio.sleep(PROBE_SECONDS)
            async with asyncio.timeout(TIMEOUT_SECONDS):
                # Some layers forget a group's members after a day.
                await layer.group_add(GROUP, channel)
                await layer.send(channel, {"type": "probe"})


_sender = Sender()
_subscriber: Subscriber | None = None


def send(topic: str, html: str) -> None:
    if _shared_layer():
        with contextlib.suppress(RuntimeError):  # Python is exiting.
            _sender.send(topic, html)


def subscribe(deliver: Callable[[str, str], None], resync: Callable[[], None]) -> None:
    """Call `deliver` with other processes' publications, and `resync` if some may be lost."""
    global _subscriber
    if _subscriber is None and _shared_layer():
        _subscriber = Subscriber(deliver, resync)
        _subscriber.start()


def _is_command() -> bool:
    """A server's main thread runs its event loop."""
    try:
        asyncio.get_running_loop()
    except RuntimeError:
        return threading.current_thread() is threading.main_thread()
    return False
