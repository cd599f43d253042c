"""Locks between the processes of one machine.

A lock is a transaction on an empty SQLite file: that works on every system, and ends with its
process however the process ends.
"""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

_A_DAY = 24 * 60 * 60


@contextmanager
def holding(path: Path, wait_seconds: float = _A_DAY) -> Iterator[None]:
    with closing(sqlite3.connect(path, wait_seconds, isolation_level=None)) as lock:
        # With its journal in memory, the lock needs no room on the disk.
        lock.executescript("PRAGMA journal_mode=MEMORY; BEGIN EXCLUSIVE")
        yield


def is_held(path: Path) -> bool:
    try:
        with holding(path, wait_seconds=0):
            return False
    except sqlite3.OperationalError as error:
        if error.sqlite_errorname != "SQLITE_BUSY":
            raise
        return True
