"""Misbehaving work for real workers. Like any job, these import without Django."""

import os
import re
import time
from pathlib import Path


def announce_and_sleep(path, seconds):
    """Write the worker's process id to `path`, so that a test knows the call is under way."""
    Path(f"{path}.new").write_text(str(os.getpid()))
    os.replace(f"{path}.new", path)
    time.sleep(seconds)


def announce_and_hold_the_interpreter(path):
    """Hang as a library would: without ever letting another Python thread run."""
    announce_and_sleep(path, 0)
    re.match(r"(a+)+$", "a" * 99 + "b")


def panic():
    import ms_toollib

    ms_toollib.is_solvable([[0]], 5, 5)


def wait_for(holds):
    deadline = time.monotonic() + 30
    while not holds():
        assert time.monotonic() < deadline, "It did not come about."
        time.sleep(0.005)


def announced_pid(path):
    wait_for(path.exists)
    return int(path.read_text())


def pid_once_there_is(path):
    wait_for(path.exists)
    return os.getpid()
