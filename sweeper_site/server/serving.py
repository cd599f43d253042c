"""Runs Daphne in this process, set up to hold many sockets for a long time."""

import asyncio
import contextlib
import gc
import math
import selectors
import sys
from typing import Any

# Daphne installs Twisted's reactor, so it comes before anything else that imports Twisted.
import daphne.server
from channels.routing import get_default_application
from daphne.endpoints import build_endpoint_description_strings
from django.urls import get_resolver
from twisted.internet.defer import Deferred

from games import limits
from sweeper_site.server.few_sockets import FewSockets
from sweeper_site.server.requests import BoundedRequests
from sweeper_site.server.sockets import BoundedSocket

# Above the game's own limit, so that the game can refuse a message that is too large in words.
MESSAGE_BYTES = 2 * limits.MESSAGE_BYTES
SECONDS_TO_FINISH_REQUESTS = 5
PING_SECONDS = 30
_WAITING_CONNECTIONS = 2048
_OPEN_FILES = (1_048_576, 65_536, 10_240)


def serve(host: str, port: int, greeting: str = "") -> None:
    """Serve the site until SIGTERM or Ctrl-C. The greeting is printed once it answers."""
    application = get_default_application()
    # Only now, because it needs Django set up.
    from contests import ticker

    # Imports every view, which would otherwise delay the first visitor.
    get_resolver().check()
    _raise_open_file_limit()
    _shorten_pauses()
    (endpoint,) = build_endpoint_description_strings(host=host, port=port)
    server = Server(
        application,
        endpoints=[f"{endpoint}:backlog={_WAITING_CONNECTIONS}"],
        websocket_timeout=-1,
        # Daphne would ping all sockets in one go, while moves wait. Autobahn times each one.
        ping_interval=math.inf,
        ping_timeout=PING_SECONDS,
        websocket_handshake_timeout=20,
        # Autobahn holds outgoing messages to this limit too, so BoundedSocket frames its own.
        websocket_max_message_size=MESSAGE_BYTES,
        websocket_max_frame_size=MESSAGE_BYTES,
    )
    # Contests end on time although no request ever comes.
    daphne.server.twisted_loop.call_soon(ticker.start)
    daphne.server.twisted_loop.call_soon(lambda: print(greeting, flush=True))
    server.run()
    if server.listen_failure:
        raise SystemExit(server.listen_failure)


class Server(daphne.server.Server):  # type: ignore[misc]
    listen_failure = ""

    def __init__(self, application: Any, **options: Any) -> None:
        super().__init__(application, ready_callable=self._bound_connections, **options)
        self._ports: list[Any] = []

    def _bound_connections(self) -> None:
        self.ws_factory.protocol = BoundedSocket
        # Tell a client why it is closed, instead of just dropping it.
        self.ws_factory.setProtocolOptions(failByDrop=False, autoPingInterval=PING_SECONDS)
        has_only_select = issubclass(selectors.DefaultSelector, selectors.SelectSelector)
        for port in self._ports:
            port.factory = FewSockets(self) if has_only_select else BoundedRequests(self)

    def listen_success(self, port: Any) -> None:
        self._ports.append(port)
        super().listen_success(port)

    def listen_error(self, failure: Any) -> None:
        self.listen_failure = failure.getErrorMessage()
        self.stop()

    def create_application(self, protocol: Any, scope: dict[str, Any]) -> Any:
        if not isinstance(protocol, BoundedSocket):
            return super().create_application(protocol, scope)
        scope["asgi"] = {"version": "3.0"}
        running = self.application(scope, protocol.inbox.get, protocol.send_event)
        self.connections[protocol]["application_instance"] = asyncio.ensure_future(running)
        return protocol.inbox

    def kill_all_applications(self) -> Deferred[None]:
        return Deferred.fromFuture(asyncio.ensure_future(self._finish()))

    async def _finish(self) -> None:
        """Let requests end. Sockets are cut: their pages reconnect and resend."""
        for port in self._ports:
            port.stopListening()
        requests = []
        for protocol, details in self.connections.items():
            if task := details.get("application_instance"):
                if isinstance(protocol, BoundedSocket):
                    task.cancel()
                else:
                    requests.append(task)
        if requests:
            await asyncio.wait(requests, timeout=SECONDS_TO_FINISH_REQUESTS)
        if others := asyncio.all_tasks() - {asyncio.current_task()}:
            for task in others:
                task.cancel()
            await asyncio.wait(others, timeout=1)


def _raise_open_file_limit() -> None:
    """Each socket is an open file, and the usual limit is 1,024."""
    if sys.platform == "win32":
        return
    import resource

    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    # macOS reports no hard limit, yet refuses a soft one that is too high.
    for wanted in _OPEN_FILES if hard == resource.RLIM_INFINITY else (hard,):
        with contextlib.suppress(ValueError, OSError):
            resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, wanted), hard))
            return


def _shorten_pauses() -> None:
    # A full collection stops every game while it walks all objects. Leave out those made at the
    # start, which live for ever, and make it rarer.
    gc.collect()
    gc.freeze()
    gc.set_threshold(10_000, 2, 10)
