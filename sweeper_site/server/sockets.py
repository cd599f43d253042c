"""Daphne's WebSocket with a bound on what it holds in each direction. Daphne has none."""

import asyncio
import struct
from functools import lru_cache
from typing import Any

from daphne.ws_protocol import WebSocketProtocol

Event = dict[str, Any]

# A client that is further behind than this is dropped. It is more than the largest board.
UNSENT_BYTES = 1024 * 1024
# With this many messages waiting for the application, the socket is not read.
UNREAD_MESSAGES = 16
# Small reads keep one client's flood of messages from holding up the others.
_READ_BYTES = 4096


class Inbox:
    """What a socket has received. It holds back a client that sends faster than it is answered."""

    __slots__ = ("_events", "_is_ended", "_transport", "_waiter")

    def __init__(self, transport: Any) -> None:
        self._transport = transport
        self._events: list[Event] = []
        self._waiter: asyncio.Future[None] | None = None
        self._is_ended = False

    def put_nowait(self, event: Event) -> None:
        self._events.append(event)
        self._is_ended = event["type"] == "websocket.disconnect"
        if len(self._events) == UNREAD_MESSAGES:
            self._transport.pauseProducing()
        self.resumeProducing()

    async def get(self) -> Event:
        # A client gets no further answer while the last is still on its way out.
        while not self._events or (unsent_bytes(self._transport) and not self._is_ended):
            self._waiter = asyncio.get_running_loop().create_future()
            await self._waiter
        if len(self._events) == UNREAD_MESSAGES:
            self._transport.resumeProducing()
        return self._events.pop(0)

    def resumeProducing(self) -> None:
        """Twisted calls this whenever it has sent all that it held."""
        if self._waiter and not self._waiter.done():
            self._waiter.set_result(None)

    def stopProducing(self) -> None:
        """Twisted calls this when the connection is lost; a disconnect event follows."""


class BoundedSocket(WebSocketProtocol):  # type: ignore[misc]
    def connectionMade(self) -> None:
        super().connectionMade()
        self.inbox = Inbox(self.transport)
        self.transport.bufferSize = _READ_BYTES
        # The producer so far is the HTTP connection that this socket grew from.
        self.transport.unregisterProducer()
        self.transport.registerProducer(self.inbox, streaming=False)

    def connectionLost(self, reason: Any) -> None:
        super().connectionLost(reason)
        # It holds this socket. With that cycle, only a full collection would free it.
        self.is_closed.result = None

    def onMessageFrameData(self, payload: bytes) -> None:
        # Empty fragments would pile up without counting towards a message's size.
        if payload:
            super().onMessageFrameData(payload)

    def check_timeouts(self) -> None:
        super().check_timeouts()
        # A client that says goodbye and does not read the rest would keep its connection for ever.
        if self.state == self.STATE_CLOSED and self.transport.connected:
            self.transport.abortConnection()

    async def send_event(self, event: Event) -> None:
        """The application's `send`. It never waits, and does nothing once the socket has closed."""
        if self.state == self.STATE_OPEN and (text := event.get("text")):
            self.sendData(_text_frame(text))
        elif self.state == self.STATE_OPEN or hasattr(self, "handshake_deferred"):
            self.handle_reply(event)

    def sendData(self, data: bytes, sync: bool = False, chopsize: int | None = None) -> None:
        transport = self.transport
        if (unsent := unsent_bytes(transport)) > UNSENT_BYTES:
            self.dropConnection(abort=True)
            return
        if not unsent and transport.connected:
            # Twisted would first ask the system whether it may write, which doubles a broadcast's
            # CPU time. After an error it meets the same one, and closes the socket.
            sent = transport.writeSomeData(data)
            data = data[sent:] if isinstance(sent, int) else data
        if data:
            transport.write(data)


def unsent_bytes(transport: Any) -> int:
    unsent: int = len(transport.dataBuffer) - transport.offset + transport._tempDataLen
    return unsent


# Enough that the replies and other topics between two batches do not push a broadcast's out.
@lru_cache(maxsize=32)
def _text_frame(text: str) -> bytes:
    """RFC 6455, section 5.2. A broadcast gives every socket the same text, hence the cache."""
    payload = text.encode()
    if len(payload) < 126:
        return struct.pack("!BB", 0x81, len(payload)) + payload
    if len(payload) < 2**16:
        return struct.pack("!BBH", 0x81, 126, len(payload)) + payload
    return struct.pack("!BBQ", 0x81, 127, len(payload)) + payload
