"""Keeps the server within the 512 sockets that Python can watch on Windows. More would crash it.

Each kind of use stops at its own count, so that a page always finds room. One that is refused a
WebSocket sends its moves by POST, and polls for the rest.
"""

import functools
import logging
from typing import Any

from django.utils.translation import gettext as _
from twisted.web.http import HTTPChannel

from sweeper_site.server.requests import BoundedRequest, BoundedRequests
from sweeper_site.server.sockets import BoundedSocket

# A browser would keep six idle connections for a minute.
MOST_TO_KEEP_ALIVE = 100
MOST_WEBSOCKETS = 300
# Past the first a request is refused in words, and past the second its connection is closed unread.
# That leaves room for the listening socket, Redis, and the event loop's own.
MOST_TO_SERVE, MOST_TO_ACCEPT = 460, 490

logger = logging.getLogger(__name__)


class _Request(BoundedRequest):
    def process(self) -> None:
        connections = self.channel.factory.connections()
        wants_socket = (self.getHeader("Upgrade") or "").lower() == "websocket"
        sockets = sum(isinstance(each.protocol, BoundedSocket) for each in connections)
        is_full = len(connections) > MOST_TO_SERVE or (wants_socket and sockets >= MOST_WEBSOCKETS)
        if is_full or len(connections) > MOST_TO_KEEP_ALIVE:
            self.channel.persistent = False
            self.setHeader("Connection", "close")
        if is_full:
            _warn_once()
            self.setHeader("Retry-After", "5")
            reason = _("The site has all the visitors that it can serve. Try again in a moment.")
            self.refuse(503, b"Service Unavailable", reason)
        else:
            super().process()


class _Channel(HTTPChannel):
    def connectionMade(self) -> None:
        super().connectionMade()  # type: ignore[no-untyped-call]
        factory: Any = self.factory
        factory.connections().append(self.transport)


class FewSockets(BoundedRequests):
    protocol, request = _Channel, _Request

    def __init__(self, server: Any) -> None:
        super().__init__(server)
        self._transports: list[Any] = []

    def connections(self) -> list[Any]:
        """Transports, since the protocol changes when a request becomes a WebSocket."""
        self._transports = [each for each in self._transports if each.connected]
        return self._transports

    def buildProtocol(self, addr: Any) -> Any:
        if len(self.connections()) < MOST_TO_ACCEPT:
            return super().buildProtocol(addr)
        _warn_once()
        return None


@functools.cache
def _warn_once() -> None:
    logger.warning(
        "Refused a connection, since this system allows a process only 512 sockets."
        " For more visitors, serve the site from Linux or macOS."
    )
