"""This process's viewers, the topics that they watch, and the HTML that they were last sent.

A topic is read and rendered once for each language that it is watched in. News of a change can be
lost, so its snapshot is also read at intervals.
"""

import asyncio
import json
import logging
import math
from collections.abc import Container, Iterable
from concurrent.futures import ThreadPoolExecutor
from typing import Any

from django.conf import settings
from django.db import Error as DatabaseError
from django.utils import translation

from live import relay, topics
from live.audiences import Audiences
from live.database import thread_connection
from live.notes import Notes, NoteSender
from live.sending import Sender, Viewer

RESYNC_SECONDS = 10.0
RETRY_SECONDS = 3.0
# A page's script cannot see the protocol's pings. This is how it knows that its socket is alive.
HEARTBEAT_SECONDS = 10.0

logger = logging.getLogger(__name__)
# Not Channels' shared thread, where every socket that opens waits to have its session read.
_reader = ThreadPoolExecutor(1, "snapshots")


class Hub:
    """Use it only on its own event loop."""

    def __init__(self) -> None:
        self.loop = asyncio.get_running_loop()
        # By name and language.
        self.topics: dict[tuple[str, str], WatchedTopic] = {}
        self.viewers: dict[Viewer, tuple[WatchedTopic, ...]] = {}
        # By each name whose refresh is one of theirs.
        self._refreshed: dict[str, set[WatchedTopic]] = {}
        self._sender = Sender()
        self.audiences = Audiences(lambda name: self._read(topics.count_of(name)))
        self._notes = NoteSender(self._send_notes)
        self._relay = None
        if relay.is_needed():
            self._relay = relay.Relay(self._read, self._read_all, self.audiences, self._notes.add)
        self._heartbeat = asyncio.create_task(self._beat())

    def watch(self, viewer: Viewer, names: set[str], player_id: int | None = None) -> None:
        """Replace what a viewer watches. It is sent a snapshot of each, in the active language."""
        language = translation.get_language() or settings.LANGUAGE_CODE
        keys = {(name, language) for name in names}
        for key in keys - self.topics.keys():
            self._open(WatchedTopic(*key, self._sender))
        watched = tuple(self.topics[key] for key in keys)
        for topic in watched:
            if viewer not in topic.viewers:
                self._count(topic.name, 1)
            topic.join(viewer, player_id)
        for topic in set(self.viewers.get(viewer, ())).difference(watched):
            topic.leave(viewer)
            self._count(topic.name, -1)
            if not topic.viewers:
                self._close(topic)
        self.viewers[viewer] = watched

    def leave(self, viewer: Viewer) -> None:
        self.watch(viewer, set())
        del self.viewers[viewer]

    def has_room(self, viewer: Viewer, names: set[str]) -> bool:
        added = names - {topic.name for topic in self.viewers.get(viewer, ())}
        return all(self.audiences.totals[name] < topics.LARGEST_AUDIENCE for name in added)

    def may_be_watched(self, name: str) -> bool:
        """Any thread may ask: whoever starts watching afterwards gets a new snapshot anyway."""
        return self._relay is not None or name in self._refreshed

    def refresh(self, name: str) -> None:
        self._read(name)
        if self._relay:
            self._relay.send(name)

    def note(self, name: str, key: str, value: Any) -> None:
        self._notes.add({name: {key: value}})
        if self._relay:
            self._relay.note(name, key, value)

    async def _send_notes(self, notes: Notes) -> None:
        for name, values in notes.items():
            for topic in list(self._refreshed.get(name, ())):
                await topic.pass_on(message({"notes": {topic.name: values}}))

    def _open(self, topic: "WatchedTopic") -> None:
        self.topics[topic.name, topic.language] = topic
        for name in topics.refreshed_with(topic.name):
            self._refreshed.setdefault(name, set()).add(topic)

    def _close(self, topic: "WatchedTopic") -> None:
        self.topics.pop((topic.name, topic.language)).close()
        for name in topics.refreshed_with(topic.name):
            self._refreshed[name].remove(topic)
            if not self._refreshed[name]:
                del self._refreshed[name]

    def _count(self, name: str, pages: int) -> None:
        if topics.is_counted(name):
            self.audiences.add(name, pages)
            if self._relay:
                self._relay.report_audiences()

    def _read(self, name: str) -> None:
        for topic in self._refreshed.get(name, ()):
            topic.read_within(0)

    def _read_all(self) -> None:
        for topic in self.topics.values():
            topic.read_within(0)

    async def _beat(self) -> None:
        while True:
            await asyncio.sleep(HEARTBEAT_SECONDS)
            await self._sender.send(self.viewers, lambda: message({}))


class WatchedTopic:
    def __init__(self, name: str, language: str, sender: Sender) -> None:
        self.name, self.language, self._sender = name, language, sender
        # With the id of each one's player, where the topic needs that.
        self.viewers: dict[Viewer, int | None] = {}
        self._readers: Container[int | None] | None = None
        self.latest: dict[str, str] | None = None
        # Those who wait for their first snapshot. Their page may be newer than `latest`.
        self._newcomers: set[Viewer] = set()
        self._loop = asyncio.get_running_loop()
        self._read_at = math.inf
        self._timer: asyncio.TimerHandle | None = None
        self._is_due, self._has_changed = asyncio.Event(), asyncio.Event()
        self._tasks = [asyncio.create_task(job) for job in (self._read(), self._broadcast())]

    def join(self, viewer: Viewer, player_id: int | None) -> None:
        self.viewers[viewer] = player_id
        self._newcomers.add(viewer)
        self.read_within(0)

    def leave(self, viewer: Viewer) -> None:
        self.viewers.pop(viewer, None)
        self._newcomers.discard(viewer)

    def close(self) -> None:
        if self._timer:
            self._timer.cancel()
        # A cancelled task holds this object, so keeping it would make a cycle.
        while self._tasks:
            self._tasks.pop().cancel()

    def read_within(self, seconds: float) -> None:
        if (at := self._loop.time() + seconds) < self._read_at:
            if self._timer:
                self._timer.cancel()
            self._read_at, self._timer = at, self._loop.call_at(at, self._is_due.set)

    def _show(self, html: str | None) -> None:
        if (event := None if html is None else message({self.name: html})) != self.latest:
            self.latest = event
            self._has_changed.set()

    async def pass_on(self, event: dict[str, str]) -> None:
        await self._sender.send(self._allowed(self.viewers.keys() - self._newcomers), lambda: event)

    async def _send(self, viewers: Iterable[Viewer]) -> None:
        await self._sender.send(self._allowed(viewers), lambda: self.latest)

    def _allowed(self, viewers: Iterable[Viewer]) -> list[Viewer]:
        return [each for each in viewers if topics.is_for(self.viewers[each], self._readers)]

    async def _read(self) -> None:
        while await self._is_due.wait():
            self._is_due.clear()
            self._read_at = math.inf
            next_read = self._loop.time() + topics.seconds_between_reads(self.name)
            self.read_within(min(RESYNC_SECONDS, topics.seconds_until_stale(self.name)))
            newcomers = set(self._newcomers)
            try:
                html, self._readers = await self._loop.run_in_executor(
                    _reader, _snapshot, self.name, self.language
                )
            except Exception as error:
                is_bug = not isinstance(error, DatabaseError)
                # The rest of the name may be a code that lets its holder in.
                kind = self.name.partition(".")[0]
                logger.error("No snapshot of a %s topic: %s", kind, error, exc_info=is_bug)
                await asyncio.sleep(RETRY_SECONDS)
                self.read_within(0)
                continue
            self._show(html)
            newcomers &= self._newcomers
            self._newcomers -= newcomers
            if not self._has_changed.is_set():
                await self._send(newcomers)
            await asyncio.sleep(next_read - self._loop.time())

    async def _broadcast(self) -> None:
        # Changes that come during a broadcast are merged: only the last of them is sent.
        while await self._has_changed.wait():
            self._has_changed.clear()
            await self._send(self.viewers)


_hub: Hub | None = None


def start() -> Hub:
    """The running loop's hub, which the first call makes."""
    global _hub
    if _hub is None or _hub.loop is not asyncio.get_running_loop():
        _hub = Hub()
    return _hub


def deliver(topic: str) -> None:
    """Tell every process of a change, from any thread. Each then reads the snapshot."""
    if _hub and _hub.loop.is_running():
        # One win changes two dozen rankings, and waking the loop costs a system call for each.
        if _hub.may_be_watched(topic):
            _hub.loop.call_soon_threadsafe(_hub.refresh, topic)
    elif relay.is_needed():
        relay.send_from_command(topic)


def audience(topic: str) -> int:
    """How many sockets watch a counted topic, on all processes. Any thread may ask."""
    return _hub.audiences.totals.get(topic, 0) if _hub else 0


def message(fields: dict[str, Any]) -> dict[str, str]:
    return {"type": "websocket.send", "text": json.dumps(fields, ensure_ascii=False)}


def _snapshot(topic: str, language: str) -> tuple[str | None, Container[int | None] | None]:
    with thread_connection(), translation.override(language):
        return topics.snapshot(topic), topics.readers(topic)
