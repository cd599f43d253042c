"""The server's end of a worker process.

The standard library's pools cannot stop one call that hangs, and lose every call when one crashes.
"""

import contextlib
import pickle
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
            # An answer can arrive just as the process is killed, which the next call must not meet.
            if time.monotonic() >= deadline:
                self.stop()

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
                [sys.executable, "-m", "games.solver.child"],
                cwd=_IMPORT_ROOT,
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                creationflags=_LOW_PRIORITY,
            )
        except OSError as error:
            raise Crashed(str(error)) from error
        return self.process
