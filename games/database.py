"""The threads on which game sockets use the database.

Channels would run every socket's work on one thread shared with everything else, and open a
connection for each call.
"""

import asyncio
import threading
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

from django.conf import settings
from django.db import connection

T = TypeVar("T")

_SQLITE = "sqlite" in settings.DATABASES["default"]["ENGINE"]

# SQLite has one writer at a time, so more threads would only wait for each other.
quick_threads = ThreadPoolExecutor(1 if _SQLITE else 4, "moves")
# For work that may wait for a board. More of them than the solver lets wait, so that a queue for
# no-guess boards never holds up a classic game's first click.
_PATIENT = "dealing"
_patient_threads = ThreadPoolExecutor(32, _PATIENT)
# Each of these hands one job at a time to the quick threads.
_ushers = ThreadPoolExecutor(1 if _SQLITE else 2, "new-games")
# After each such job, so that a rush of new games, and of the boards dealt for them, leaves most
# of the time to moves.
_ROOM_FOR_MOVES_SECONDS = 0.04


async def run_at_once(work: Callable[[], T]) -> T:
    return await asyncio.wrap_future(quick_threads.submit(work))


async def run_behind_moves(work: Callable[[], T]) -> T:
    """For work that costs as much as many moves. A rush of it does not queue ahead of them."""
    done = _ushers.submit(lambda: quick_threads.submit(work).result())
    _ushers.submit(time.sleep, _ROOM_FOR_MOVES_SECONDS)
    return await asyncio.wrap_future(done)


async def run_patiently(work: Callable[[], T]) -> T:
    return await asyncio.wrap_future(_patient_threads.submit(work))


def write_in_line(write: Callable[[], None]) -> None:
    """Put a patient thread's write in the moves' line. At a lock, SQLite sleeps and retries."""
    if _SQLITE and threading.current_thread().name.startswith(_PATIENT):
        quick_threads.submit(write).result()
    else:
        write()


def release_connection() -> None:
    """Hand a pooled connection back. SQLite's is kept: opening one costs more than a move."""
    if not _SQLITE and not connection.in_atomic_block:
        connection.close()


def discard_connection() -> None:
    """After a database error, let the next query start afresh."""
    if not connection.in_atomic_block:
        connection.close()
