"""Worker processes behind a bounded queue.

The standard library's pools cannot stop one call that hangs, and lose every call when one crashes.
"""

import atexit
import contextlib
import pickle
import queue
import subprocess
import sys
import threading
import time
from collections.abc import Callable
from pathlib import Path
from typing import IO, Any, TypeVar, cast

_Answer = TypeVar("_Answer")

_IMPORT_ROOT = Path(__file__).resolve().parents[2]
# How long after the server should have stopped it a worker stops itself.
_ORPHAN_SECONDS = 1.0
_LOW_PRIORITY = getattr(subprocess, "BELOW_NORMAL_PRIORITY_CLASS", 0)


class Busy(Exception):
    """The queue is full, or no worker came free in time."""


class TimedOut(Exception):
    """The call ran past its deadline, and its worker was stopped."""


class Crashed(Exception):
    """The worker died, or could not be started."""


class Worker:
    """A process that starts at its first call, and again after it has died."""

    def __init__(self) -> None:
        self.process: subprocess.Popen[bytes] | None = None

    def call(self, function: Callable[..., _Answer], arguments: Any, deadline: float) -> _Answer:
        process = self._running()
        calls, answers = cast(IO[bytes], process.stdin), cast(IO[bytes], process.stdout)
        seconds = max(deadline - time.monotonic(), 0)
        # Killing the process is the one way to end a wait on its pipes that works on Windows too.
        executioner = threading.Timer(seconds, process.kill)
        executioner.daemon = True
        executioner.start()
        try:
            pickle.dump((function, arguments, seconds + _ORPHAN_SECONDS), calls)
            calls.flush()
            return cast(_Answer, pickle.load(answers))
        except (EOFError, OSError, ValueError, pickle.UnpicklingError) as error:
            self.stop()
            if time.monotonic() >= deadline:
                raise TimedOut from error
            raise Crashed(f"exit status {process.returncode}") from error
        except BaseException:
            # Its answer must not be taken for that of the next call.
            self.stop()
            raise
        finally:
            executioner.cancel()

    def stop(self) -> None:
        process, self.process = self.process, None
        if process:
            process.kill()
            # Leaving the block closes the pipes and collects the exit status.
            with contextlib.suppress(OSError), process:
                pass

    def _running(self) -> subprocess.Popen[bytes]:
        if self.process and self.process.poll() is None:
            return self.process
        self.stop()
        try:
            self.process = subprocess.Popen(
                [sys.executable, "-m", "games.solver.worker"],
                cwd=_IMPORT_ROOT,
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                creationflags=_LOW_PRIORITY,
            )
        except OSError as error:
            raise Crashed(str(error)) from error
        return self.process


class Pool:
    def __init__(self, workers: int, most_calls: int) -> None:
        """`most_calls` counts the calls that run and those that wait."""
        self.workers = [Worker() for _ in range(workers)]
        self._places = threading.Semaphore(most_calls)
        # Last in, first out, so that a quiet site starts only one process.
        self._idle: queue.LifoQueue[Worker] = queue.LifoQueue()
        for worker in self.workers:
            self._idle.put(worker)
        atexit.register(self.stop)

    def call(
        self, function: Callable[..., _Answer], *arguments: Any, start_by: float, end_by: float
    ) -> _Answer:
        """Run a module's function in a worker. The deadlines are readings of time.monotonic()."""
        if not self._places.acquire(blocking=False):
            raise Busy
        try:
            worker = self._idle.get(timeout=max(start_by - time.monotonic(), 0))
            try:
                return worker.call(function, arguments, end_by)
            finally:
                self._idle.put(worker)
        except queue.Empty:
            raise Busy from None
        finally:
            self._places.release()

    def stop(self) -> None:
        for worker in self.workers:
            worker.stop()
