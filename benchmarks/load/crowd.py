"""Thousands of viewers, in their own process and on plain sockets, so that they cost little."""

import asyncio
import json
import multiprocessing
import resource
import selectors
import socket
import sys
import time

from benchmarks.load.server import FEED_TOPICS, TOPIC

_TEXT, _PING, _PONG = 0x81, 0x89, 0x8A
_OPENING_AT_ONCE = 100
# As much as a browser sends, because the server keeps a socket's headers.
_HANDSHAKE = (
    "GET /ws/live/?language={language} HTTP/1.1\r\n"
    "Host: 127.0.0.1:{port}\r\nOrigin: http://127.0.0.1:{port}\r\n"
    "Connection: Upgrade\r\nUpgrade: websocket\r\nPragma: no-cache\r\nCache-Control: no-cache\r\n"
    "User-Agent: Mozilla/5.0 (X11; Linux x86_64) AppleWebKit/537.36 (KHTML, like Gecko)"
    " Chrome/140.0.0.0 Safari/537.36\r\nAccept-Encoding: gzip, deflate, br, zstd\r\n"
    "Accept-Language: en-GB,en;q=0.9\r\nCookie: csrftoken=0123456789abcdef0123456789abcdef\r\n"
    "Sec-WebSocket-Version: 13\r\nSec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\n"
    "Sec-WebSocket-Extensions: permessage-deflate; client_max_window_bits\r\n\r\n"
)


class Crowd:
    """A handle on the viewers' process. Each method raises if a viewer was cut off."""

    def __init__(self, watches_feed, topic=TOPIC, keeps_messages=False):
        topics = [topic, *FEED_TOPICS] if watches_feed else [topic]
        context = multiprocessing.get_context("spawn")
        self._pipe, theirs = context.Pipe()
        arguments = theirs, topics, keeps_messages
        self._process = context.Process(target=_serve, args=arguments, daemon=True)
        self._process.start()
        theirs.close()

    async def arrive(self, sites, count, languages=("en",)):
        """Open `count` more sockets, and wait until each has its snapshot."""
        await self._ask("arrive", [site.port for site in sites], count, languages)

    async def leave(self, count):
        """Close the oldest sockets."""
        await self._ask("leave", count)

    async def hear(self):
        """Wait until every viewer has one more top 3, and give the time when the last had it."""
        return await self._ask("hear")

    async def feed_messages(self):
        """How many the oldest viewer has had."""
        return await self._ask("feed_messages")

    async def messages(self):
        """For each viewer, when each snapshot of the first topic came, and its text."""
        return await self._ask("messages")

    def close(self):
        self._process.kill()
        self._process.join()

    async def _ask(self, *request):
        self._pipe.send(request)
        return await asyncio.to_thread(self._pipe.recv)


class _Viewer:
    def __init__(self, port, topics, language, keeps_messages):
        self.topics, self.feed_messages = topics, 0
        self.opening, self.kept = f'{{"{topics[0]}"'.encode(), [] if keeps_messages else None
        self.socket = socket.create_connection(("127.0.0.1", port))
        self.socket.sendall(_HANDSHAKE.format(port=port, language=language).encode())
        self.is_open, self.unread, self.unclaimed = False, b"", 0

    def read(self):
        """Take in what has arrived, and give the number of the first topic's snapshots in it."""
        data = self.socket.recv(65536)
        assert data, "The server closed a viewer's socket."
        data, count = self.unread + data, 0
        if not self.is_open and b"\r\n\r\n" in data:
            assert data.startswith(b"HTTP/1.1 101"), data
            self.is_open, data = True, data.partition(b"\r\n\r\n")[2]
            self._send(_TEXT, json.dumps({"watch": self.topics}).encode())
        while self.is_open and len(data) >= 2:
            start, size = (4, int.from_bytes(data[2:4])) if data[1] == 126 else (2, data[1])
            if len(data) < start + size:
                break
            if data[0] == _PING:
                self._send(_PONG, data[start : start + size])
            if data[0] == _TEXT:
                count += (is_snapshot := data.startswith(self.opening, start))
                if is_snapshot and self.kept is not None:
                    text = sys.intern(data[start : start + size].decode())
                    self.kept.append((time.monotonic(), text))
                self.feed_messages += data.startswith(b'{"feed.', start)
            data = data[start + size :]
        self.unread = data
        self.unclaimed += count
        return count

    def _send(self, kind, payload):
        self.socket.sendall(bytes([kind, 0x80 | len(payload), 0, 0, 0, 0]) + payload)


class _Viewers:
    def __init__(self, pipe, topics, keeps_messages):
        self.topics, self.keeps_messages = topics, keeps_messages
        self.pipe, self.viewers, self.last_heard = pipe, [], 0.0
        self.selector = selectors.DefaultSelector()
        self.selector.register(pipe, selectors.EVENT_READ)

    def serve(self):
        while True:
            for key, _ in self.selector.select():
                if key.data is None:
                    name, *arguments = self.pipe.recv()
                    self.pipe.send(getattr(self, name)(*arguments))
                    break
                self._read(key.data)

    def arrive(self, ports, count, languages):
        for start in range(0, count, _OPENING_AT_ONCE):
            numbers = range(start, min(start + _OPENING_AT_ONCE, count))
            newcomers = [
                _Viewer(
                    ports[n % len(ports)],
                    self.topics,
                    languages[n % len(languages)],
                    self.keeps_messages,
                )
                for n in numbers
            ]
            for viewer in newcomers:
                self.selector.register(viewer.socket, selectors.EVENT_READ, viewer)
            self.viewers += newcomers
            self._claim_one_each(newcomers)

    def leave(self, count):
        for viewer in self.viewers[:count]:
            self.selector.unregister(viewer.socket)
            viewer.socket.close()
        del self.viewers[:count]

    def hear(self):
        self._claim_one_each(self.viewers)
        return self.last_heard

    def feed_messages(self):
        return self.viewers[0].feed_messages

    def messages(self):
        return [viewer.kept for viewer in self.viewers]

    def _claim_one_each(self, viewers):
        deadline = time.monotonic() + 60
        for viewer in viewers:
            while not viewer.unclaimed:
                assert time.monotonic() < deadline, "A viewer waited a minute for its top 3."
                for key, _ in self.selector.select(1):
                    self._read(key.data)
            viewer.unclaimed -= 1

    def _read(self, viewer):
        if viewer.read():
            self.last_heard = time.monotonic()


def _serve(pipe, topics, keeps_messages):
    _, most = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (min(most, 65536), most))
    _Viewers(pipe, topics, keeps_messages).serve()
