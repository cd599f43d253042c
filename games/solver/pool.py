"""Workers behind a bounded queue that no one asker can fill."""

import atexit
import contextlib
import threading
import time
from collections import Counter
from collections.abc import Hashable, Iterator
from dataclasses import dataclass, field

from games.solver.worker import Worker


class Busy(Exception):
    """The queue is full, or no worker came free in time."""


@dataclass(eq=False)
class _Turn:
    asker: Hashable
    worker: Worker | None = None
    has_come: threading.Event = field(default_factory=threading.Event)


class Pool:
    """Serves turns in order of arrival, except that an asker has one worker at a time."""

    def __init__(self, workers: int, places: int, places_each: int) -> None:
        self.workers = [Worker() for _ in range(workers)]
        self._most_places, self._most_places_each = places, places_each
        self._lock = threading.Lock()
        self._places: Counter[Hashable] = Counter()
        self._waiting: list[_Turn] = []
        self._served: set[Hashable] = set()
        # A stack, so that a quiet site starts only one process.
        self._idle = list(self.workers)
        atexit.register(self.stop)

    @contextlib.contextmanager
    def place(self, asker: Hashable) -> Iterator[None]:
        """The right to take turns. Raises Busy at once when there is no room."""
        with self._lock:
            is_full = self._places.total() >= self._most_places
            if is_full or self._places[asker] >= self._most_places_each:
                raise Busy
            self._places[asker] += 1
        try:
            yield
        finally:
            with self._lock:
                self._places -= Counter([asker])

    @contextlib.contextmanager
    def turn(self, asker: Hashable, start_by: float) -> Iterator[Worker]:
        """A worker. Raises Busy if there is none when time.monotonic() reads `start_by`."""
        turn = _Turn(asker)
        with self._lock:
            self._waiting.append(turn)
            self._hand_out()
        try:
            turn.has_come.wait(max(start_by - time.monotonic(), 0))
            if turn.worker is None:
                raise Busy
            yield turn.worker
        finally:
            with self._lock:
                if turn.worker is None:
                    self._waiting.remove(turn)
                else:
                    self._served.remove(asker)
                    self._idle.append(turn.worker)
                    self._hand_out()

    def stop(self) -> None:
        for worker in self.workers:
            worker.stop()

    def _hand_out(self) -> None:
        for turn in list(self._waiting):
            if self._idle and turn.asker not in self._served:
                self._waiting.remove(turn)
                self._served.add(turn.asker)
                turn.worker = self._idle.pop()
                turn.has_come.set()
