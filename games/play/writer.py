"""The one place in a process where game pages' messages meet the database.

SQLite takes one writer at a time, so all the work that is waiting is committed together: a crowd
makes each move cheaper. PostgreSQL takes several, and there a shared transaction could deadlock
with another process's, so each piece of work commits by itself.
"""

import asyncio
from collections import deque
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from typing import Any, NamedTuple, TypeVar

from django.db import DatabaseError, connection, transaction

T = TypeVar("T")

# The first of a batch waits for the last, and so does any page that wants to write.
LARGEST_BATCH = 64

_IS_SQLITE = connection.vendor == "sqlite"
_threads = ThreadPoolExecutor(1 if _IS_SQLITE else 4, "writer")


class _Task(NamedTuple):
    work: Callable[[], Any]
    result: Future[Any]


_waiting: deque[_Task] = deque()


async def write(work: Callable[[], T]) -> T:
    """Run `work`, and give its result once it is committed.

    It may be rolled back and run again, so it must change nothing but the database.
    """
    if not _IS_SQLITE:
        return await asyncio.wrap_future(_threads.submit(_commit_alone, work))
    result: Future[T] = Future()
    _waiting.append(_Task(work, result))
    _threads.submit(_commit_waiting)
    return await asyncio.wrap_future(result)


def _commit_alone(work: Callable[[], T]) -> T:
    try:
        return work()
    finally:
        connection.close()  # Back to the pool.


def _commit_waiting() -> None:
    taken = (_waiting.popleft() for _ in range(min(len(_waiting), LARGEST_BATCH)))
    batch = [task for task in taken if task.result.set_running_or_notify_cancel()]
    while batch:
        batch = _commit_together(batch)


def _commit_together(batch: list[_Task]) -> list[_Task]:
    """Commit all of the batch or none, and give the tasks that another's failure rolled back.

    Running those again is rare. A savepoint for each task would cost every move two statements.
    """
    to_blame, results = batch, []
    try:
        with transaction.atomic():
            for task in batch:
                to_blame = [task]
                results.append(task.work())
                if transaction.get_rollback():
                    raise DatabaseError("An error was caught, but has spoilt the transaction.")
            to_blame = batch
    except Exception as error:
        for task in to_blame:
            task.result.set_exception(error)
        # The connection is otherwise kept, since opening one costs more than a move.
        connection.close()
        return [task for task in batch if not task.result.done()]
    for task, result in zip(batch, results, strict=True):
        task.result.set_result(result)
    return []
