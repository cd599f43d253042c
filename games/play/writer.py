"""The one place in a process where game pages' messages meet the database.

SQLite takes one writer at a time, so all the jobs that are waiting are committed together, with
one check of their sessions and one write of their moves: a crowd makes each move cheaper.
PostgreSQL takes several, and there a shared transaction could deadlock with another process's, so
each job commits by itself.
"""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

from django.db import connection, transaction
from django.utils import translation

from accounts import database, sessions
from games import refusals, storage
from games.outcomes import Outcome, Refused
from games.play.applying import Job, NeedsBoard, apply
from live.database import thread_connection

Result = Outcome | NeedsBoard
T = TypeVar("T")

# The first of a batch waits for the last, and so does any page that wants to write.
LARGEST_BATCH = 64
USUAL_BATCH_SECONDS = 0.01

_IS_SQLITE = database.has_one_writer()
THREADS = 1 if _IS_SQLITE else 4
_threads = ThreadPoolExecutor(THREADS, "writer")
_waiting: list[tuple[Job, asyncio.Future[Result | Exception]]] = []
# The loop that waits for a batch, while one is being written.
_writing_for: asyncio.AbstractEventLoop | None = None
# The jobs that wait or are being written.
unfinished = 0


async def write(job: Job) -> Result:
    """Apply a job, and give its result once that is committed."""
    global _writing_for, unfinished
    loop = asyncio.get_running_loop()
    committed: asyncio.Future[Result | Exception]
    if _IS_SQLITE:
        _waiting.append((job, committed := loop.create_future()))
        if _writing_for is not loop:
            _writing_for = loop
            _write_soon(loop)
    else:
        committed = loop.run_in_executor(_threads, _commit_alone, job)
    unfinished += 1
    try:
        result = await committed
    finally:
        unfinished -= 1
    if isinstance(result, Exception):
        raise result
    return result


def between_batches(transact: Callable[[], T]) -> T:
    """Make a short transaction from another thread, and wait for it.

    SQLite has no queue for its lock: a batch that found it taken would sleep, and look again late.
    """
    if not _IS_SQLITE:
        return transact()
    return _threads.submit(thread_connection()(transact)).result()


def _write_soon(loop: asyncio.AbstractEventLoop) -> None:
    # Unlike `call_soon`, this comes last in the loop's next turn. So the messages that have been
    # read by now are parsed first, and join this batch instead of waiting for another.
    loop.call_later(0, _write_next_batch, loop)


def _write_next_batch(loop: asyncio.AbstractEventLoop) -> None:
    """With callbacks, because a task would cost a lone move a twentieth more."""
    batch = _waiting[:LARGEST_BATCH]
    del _waiting[:LARGEST_BATCH]

    def hand_out(results: list[Result | Exception]) -> None:
        global _writing_for
        for (_, committed), result in zip(batch, results, strict=True):
            if not committed.cancelled():
                committed.set_result(result)
        if _waiting:
            _write_soon(loop)
        else:
            _writing_for = None

    written = _threads.submit(_commit_together, [job for job, _ in batch])
    # Python runs one thread at a time, and two busy ones trade it at every query and every send,
    # which costs more than it gains. So the batch is run as if it were a call, and the loop goes on
    # as soon as it ends. Only one that the database holds up is left to finish by itself.
    try:
        results = written.result(USUAL_BATCH_SECONDS)
    except TimeoutError:
        written.add_done_callback(lambda _: loop.call_soon_threadsafe(hand_out, written.result()))
    else:
        hand_out(results)


def _commit_together(jobs: list[Job]) -> list[Result | Exception]:
    has_begun = False
    try:
        with transaction.atomic():
            has_begun = True
            with storage.gathering_moves():
                return [*_apply_all(jobs)]
    except Exception as error:
        # Some job has failed, or rested on a stale game, and all are rolled back. That is rare,
        # whereas a savepoint for each would cost every move two statements.
        if has_begun:
            return [_commit_alone(job) for job in jobs]
        connection.close()
        return [error] * len(jobs)


def _commit_alone(job: Job) -> Result | Exception:
    try:
        with thread_connection():
            return _apply_all([job])[0]
    except Exception as error:
        return error


def _apply_all(jobs: list[Job]) -> list[Result]:
    ended = sessions.ended([job.sign_in for job in jobs])
    results: list[Result] = []
    language = None
    for job in jobs:
        if job.language != language:
            translation.activate(language := job.language)
        results.append(Refused(refusals.signed_out()) if job.sign_in in ended else apply(job))
    return results
