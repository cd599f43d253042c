"""A worker process, and the server's end of it. Calls and answers travel as pickles, over pipes.

No library does this for us: the standard pool and loky lose every call when one worker dies,
pebble's pool breaks when an idle worker is killed, and anyio's cannot start under Daphne's event
loop on Windows.
"""

import contextlib
import faulthandler
import os
import pickle
import shutil
import signal
import subprocess
import sys
import tempfile
import threading
import time
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import IO, Any, TypeVar, cast

_Answer = TypeVar("_Answer")

_IMPORT_ROOT = Path(__file__).resolve().parents[2]
# How long after the server should have stopped it a worker stops itself.
_ORPHAN_SECONDS = 1.0
# Enough to give way to moves, but not so much that a busy machine deals no boards.
_NICENESS = 5
_MOST_MEMORY = 2**30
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
        timer = threading.Timer(seconds, process.kill)
        timer.daemon = True
        timer.start()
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
            timer.cancel()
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
                [sys.executable, "-m", "games.solver.worker"],
                cwd=_IMPORT_ROOT,
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                creationflags=_LOW_PRIORITY,
            )
        except OSError as error:
            raise Crashed(str(error)) from error
        return self.process


def _restrain() -> None:
    # Ctrl+C reaches the terminal's whole process group, and is the server's to act on.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if sys.platform != "win32":
        import resource

        os.nice(_NICENESS)
        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
        # macOS refuses this limit, and so does a host that has set a lower one.
        with contextlib.suppress(ValueError, OSError):
            resource.setrlimit(resource.RLIMIT_DATA, (_MOST_MEMORY, _MOST_MEMORY))


@contextlib.contextmanager
def _scratch_folder() -> Iterator[None]:
    """Work where the crash.log of a panic cannot be written."""
    home, folder = os.getcwd(), tempfile.mkdtemp(prefix="sweeper-solver-")
    os.chdir(folder)
    if sys.platform == "win32":
        # Windows cannot remove a folder that is in use, but a folder can take the file's name.
        os.mkdir("crash.log")
    else:
        os.rmdir(folder)
    try:
        yield
    finally:
        os.chdir(home)
        shutil.rmtree(folder, ignore_errors=True)


def _serve() -> None:
    """Run the calls that arrive on standard input, until that closes."""
    # Whatever a library prints must not end up among the answers.
    answers = os.fdopen(os.dup(sys.stdout.fileno()), "wb")
    nowhere = os.open(os.devnull, os.O_WRONLY)
    os.dup2(nowhere, sys.stdout.fileno())
    _restrain()
    with _scratch_folder(), contextlib.suppress(EOFError, BrokenPipeError), answers:
        while True:
            function, arguments, seconds = pickle.load(sys.stdin.buffer)
            # Ends a hung call when the server is no longer there to do so. Unlike a Python thread,
            # this watchdog runs while a library holds the interpreter's lock.
            faulthandler.dump_traceback_later(seconds, exit=True, file=nowhere)
            pickle.dump(function(*arguments), answers)
            answers.flush()
            faulthandler.cancel_dump_traceback_later()


if __name__ == "__main__":
    _serve()
