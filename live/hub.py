"""This process's viewers and what each watches. Only `deliver` and `resync` suit any thread."""

import asyncio
import contextlib
from collections.abc import Callable

from live import relay
from live.feed import Feed, Viewer, batches, message, send_batch

# A page's script cannot see the protocol's pings. This is how it knows that its socket is alive.
HEARTBEAT_SECONDS = 10.0


class Hub:
    def __init__(self) -> None:
        self.loop = asyncio.get_running_loop()
        self.feeds: dict[str, Feed] = {}
        self.watched: dict[Viewer, tuple[Feed, ...]] = {}
        self._heartbeat: asyncio.Task[None] | None = None

    def watch(self, viewer: Viewer, topics: set[str]) -> None:
        """Replace what a viewer watches. It is sent a snapshot of each topic."""
        for topic in topics - self.feeds.keys():
            self.feeds[topic] = Feed(topic)
        feeds = tuple(self.feeds[topic] for topic in topics)
        for feed in feeds:
            feed.join(viewer)
        for feed in set(self.watched.get(viewer, ())).difference(feeds):
            feed.leave(viewer)
            if not feed.viewers:
                self.feeds.pop(feed.topic).close()
        self.watched[viewer] = feeds
        self._heartbeat = self._heartbeat or asyncio.create_task(self._beat())

    def leave(self, viewer: Viewer) -> None:
        self.watch(viewer, set())
        del self.watched[viewer]
        if self._heartbeat and not self.watched:
            self._heartbeat.cancel()
            self._heartbeat = None

    def publish(self, topic: str, html: str) -> None:
        if feed := self.feeds.get(topic):
            feed.publish(html)

    def resync(self) -> None:
        for feed in self.feeds.values():
            feed.read_within(0)

    async def _beat(self) -> None:
        while True:
            await asyncio.sleep(HEARTBEAT_SECONDS)
            for batch in batches(self.watched):
                await send_batch(batch, message({}))


_hub: Hub | None = None


def current() -> Hub:
    """The running loop's hub. The first viewer starts it, and the process's one subscriber."""
    global _hub
    if _hub is None or _hub.loop is not asyncio.get_running_loop():
        _hub = Hub()
        relay.subscribe(deliver, resync)
    return _hub


def deliver(topic: str, html: str) -> None:
    _call(lambda hub: hub.publish(topic, html))


def resync() -> None:
    _call(Hub.resync)


def _call(action: Callable[[Hub], None]) -> None:
    if hub := _hub:
        with contextlib.suppress(RuntimeError):  # Its loop has closed.
            hub.loop.call_soon_threadsafe(action, hub)
