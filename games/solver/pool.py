"""Workers behind a bounded queue that no one asker can fill. Any event loop may use it."""

import asyncio
import atexit
import contextlib
import threading
import time
from collections import Counter
from collections.abc import Callable, Hashable, Iterator
from concurrent.futures import Future
from typing import Any, TypeVar

from games.solver.worker import Worker

_Answer = TypeVar("_Answer")
# A call is not begun with less time left than this.
LEAST_SECONDS = 0.5
# Each is told the pool's name and the seconds of every call that a worker has been at.
observers: list[Callable[[str, float], None]] = []


class Busy(Exception):
    """The queue is full, or no worker came free in time."""


class Pool:
    """Runs calls in order of arrival, except that an asker has one worker at a time.

    A request may work for `seconds`, after waiting for up to `wait_seconds`. A pool that allows no
    such wait takes any wait out of the time to work.
    """

    def __init__(
        self,
        name: str,
        workers: int,
        most: int,
        most_each: int,
        seconds: float,
        wait_seconds: float = 0,
    ) -> None:
        self.name, self.most, self.most_each = name, most, most_each
        self.seconds, self.wait_seconds = seconds, wait_seconds
        self._lock = threading.Lock()
        self._admitted: Counter[Hashable] = Counter()
        self._waiting: dict[Future[Any], tuple[Hashable, Callable[[Worker], Any]]] = {}
        self._served: set[Hashable] = set()
        # A stack, so that a quiet site starts only one process.
        self._idle = [Worker() for _ in range(workers)]
        for worker in self._idle:
            atexit.register(worker.stop)

    @contextlib.contextmanager
    def admit(self, asker: Hashable) -> Iterator[float]:
        """Count a request and give its deadline. Raises Busy at once when there is no room."""
        with self._lock:
            if self._admitted.total() >= self.most or self._admitted[asker] >= self.most_each:
                raise Busy
            self._admitted[asker] += 1
        try:
            yield time.monotonic() + self.wait_seconds + self.seconds
        finally:
            with self._lock:
                self._admitted -= Counter([asker])

    async def call(
        self, asker: Hashable, deadline: float, job: Callable[..., _Answer], *arguments: Any
    ) -> _Answer:
        def work(worker: Worker) -> _Answer:
            return worker.call(job, arguments, min(deadline, time.monotonic() + self.seconds))

        answer: Future[_Answer] = Future()
        begin_by = deadline - (self.seconds if self.wait_seconds else LEAST_SECONDS)
        with self._lock:
            self._waiting[answer] = asker, work
            self._start_calls()
        awaited = asyncio.wrap_future(answer)
        try:
            await asyncio.wait([awaited], timeout=begin_by - time.monotonic())
            # Only a call that has not begun can be cancelled.
            if answer.cancel():
                raise Busy
            return await awaited
        finally:
            awaited.cancel()
            with self._lock:
                self._waiting.pop(answer, None)

    def _start_calls(self) -> None:
        for answer, (asker, call) in list(self._waiting.items()):
            if self._idle and asker not in self._served:
                del self._waiting[answer]
                if answer.set_running_or_notify_cancel():
                    self._served.add(asker)
                    # Windows' selector loop cannot watch a pipe, so a running call has a thread.
                    work = answer, asker, call, self._idle.pop()
                    threading.Thread(target=self._run, args=work, daemon=True).start()

    def _run(
        self, answer: Future[Any], asker: Hashable, call: Callable[[Worker], Any], worker: Worker
    ) -> None:
        began = time.monotonic()
        try:
            answer.set_result(call(worker))
        except Exception as error:
            answer.set_exception(error)
        for observe in observers:
            observe(self.name, time.monotonic() - began)
        with self._lock:
            self._served.remove(asker)
            self._idle.append(worker)
            self._start_calls()
