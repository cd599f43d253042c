"""A worker process: it runs the calls that arrive on its standard input, until that closes."""

import contextlib
import faulthandler
import os
import pickle
import shutil
import signal
import sys
import tempfile
from collections.abc import Iterator

# Enough to give way to moves, but not so much that a busy machine deals no boards.
_NICENESS = 5
_MOST_MEMORY = 2**30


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


def serve() -> None:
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
    serve()
