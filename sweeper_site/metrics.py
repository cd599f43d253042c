"""/metrics, for Prometheus. Without SWEEPER_METRICS_TOKEN nothing imports this module.

It stands in front of Django: a scraper asks each process by its IP address over plain HTTP, and
must not wait in the queue of pages that it measures.
"""

import math
from datetime import datetime
from hmac import compare_digest
from typing import Any

from channels.db import database_sync_to_async
from django.conf import settings
from django.db import Error as DatabaseError
from django.utils import timezone
from prometheus_client import CollectorRegistry, Counter, Gauge, Histogram
from prometheus_client.exposition import choose_encoder

from games.outcomes import Changed, Outcome, WholeGame
from games.play import connection, writer
from games.play.commands import MakeMove, Message
from games.solver import pool
from leaderboard.moderation.queue import queue_size
from sweeper_site import page_queue
from sweeper_site.middleware import Application, Scope, header, respond

_SOCKETS = {"/ws/play/": "play", "/ws/live/": "live"}
_MOVE_BUCKETS = (0.001, 0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 1, 4)
_SOLVER_BUCKETS = (0.005, 0.025, 0.1, 0.5, 1, 2.5, 8, 30)


class Metrics:
    """ASGI middleware that measures this process, and answers /metrics."""

    def __init__(self, application: Application) -> None:
        self.application, self.registry = application, CollectorRegistry()
        ours: dict[str, Any] = {"namespace": "sweeper", "registry": self.registry}
        self.moves = Counter("moves", "Moves acknowledged.", **ours)
        self.move_seconds = Histogram(
            "move_seconds", "From a message of moves to its commit.", buckets=_MOVE_BUCKETS, **ours
        )
        self.solver_seconds = Histogram(
            "solver_seconds",
            "A worker's time on a call.",
            ["queue"],
            buckets=_SOLVER_BUCKETS,
            **ours,
        )
        sockets = Gauge("sockets", "Open sockets.", ["kind"], **ours)
        self.sockets = {path: sockets.labels(kind) for path, kind in _SOCKETS.items()}
        self.cases = Gauge("moderation_queue", "Cases that wait for a moderator.", **ours)
        messages = Gauge("writer_queue", "Messages that wait for their commit.", **ours)
        messages.set_function(lambda: writer.unfinished)
        pages = Gauge("page_queue", "Pages that wait for their turn.", **ours)
        pages.set_function(lambda: page_queue.waiting)
        connection.observers.append(self._observe_message)
        pool.observers.append(self._observe_solver)

    async def __call__(self, scope: Scope, receive: Any, send: Any) -> None:
        if scope["type"] == "http" and scope["path"] == "/metrics":
            await self._answer(scope, send)
        elif scope["type"] == "websocket" and scope["path"] in self.sockets:
            with self.sockets[scope["path"]].track_inprogress():
                await self.application(scope, receive, send)
        else:
            await self.application(scope, receive, send)

    def _observe_message(self, message: Message, outcome: Outcome, at: datetime) -> None:
        if isinstance(outcome, Changed | WholeGame) and (ack := outcome.ack) is not None:
            moves = sum(isinstance(each, MakeMove) and each.seq <= ack for each in message.commands)
            if moves:
                self.moves.inc(moves)
                self.move_seconds.observe((timezone.now() - at).total_seconds())

    def _observe_solver(self, queue: str, seconds: float) -> None:
        self.solver_seconds.labels(queue).observe(seconds)

    async def _answer(self, scope: Scope, send: Any) -> None:
        if not _has_the_token(scope):
            advice = b"Send SWEEPER_METRICS_TOKEN in the header Authorization: Bearer TOKEN.\n"
            headers = {"content-type": "text/plain", "www-authenticate": "Bearer"}
            await respond(send, 401, headers, advice)
            return
        try:
            self.cases.set(await database_sync_to_async(queue_size)())
        except DatabaseError:
            # The other figures matter most just then.
            self.cases.set(math.nan)
        encode, content_type = choose_encoder(header(scope, b"accept"))
        await respond(send, 200, {"content-type": content_type}, encode(self.registry))


def _has_the_token(scope: Scope) -> bool:
    scheme, _, token = header(scope, b"authorization").encode("latin-1").partition(b" ")
    is_right = compare_digest(token.strip(), settings.SWEEPER_METRICS_TOKEN.encode())
    return is_right and scheme.lower() == b"bearer"
