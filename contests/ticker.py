"""Does what is due in contests, so that they start and end whether or not anybody is looking.

What is due, and when, is in the database, so a restart loses nothing. A process claims a row by
moving its `due_at` on, which only one can do. If its work is cut short, the row falls due again.
"""

import asyncio
import contextvars
import logging
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from datetime import datetime
from typing import Any, NamedTuple

from asgiref.sync import sync_to_async
from django.db import Error as DatabaseError
from django.db.models import Model, Value
from django.utils import timezone

from contests import limits
from contests.coop import seating
from contests.coop.models import Team
from contests.daily import ending
from contests.daily.models import DailyBoard
from contests.league import weeks
from contests.league.models import Week
from contests.races import starting
from contests.races.models import Race
from contests.rooms import rating, rounds
from contests.rooms.models import Room
from contests.tournaments import running
from contests.tournaments.models import Tournament
from leaderboard.models import UnjudgedWin
from leaderboard.moderation import decisions
from leaderboard.moderation.models import Ban
from leaderboard.ratings.models import Ledger
from leaderboard.results import judging
from live.database import thread_connection

logger = logging.getLogger(__name__)
# Several, because a race that waits for the solver must not hold up the end of another.
_threads = ThreadPoolExecutor(8, "ticker")
_task: asyncio.Task[None] | None = None


def _attend_room(pk: int, now: datetime) -> None:
    if waiting := Race.objects.filter(pk=pk, lobby_expires_at__isnull=False).first():
        starting.start_open_race(waiting)
    elif tournament := Tournament.objects.filter(pk=pk).first():
        running.attend(tournament, now)
    else:
        rounds.review(Room.objects.get(pk=pk), now)


class Job(NamedTuple):
    # It has a `due_at`, indexed unless its rows are few. `attend` sets it anew, or deletes them.
    model: type[Model]
    attend: Callable[[int, datetime], None]
    # A job that waits for other machines brings its own.
    threads: ThreadPoolExecutor = _threads


_JOBS = {
    "room": Job(Room, _attend_room),
    "day": Job(DailyBoard, ending.review),
    "team": Job(Team, seating.review),
    "week": Job(Week, weeks.review),
    "win": Job(UnjudgedWin, judging.judge_left_over),
    "ratings": Job(Ledger, rating.work_out),
    "ban": Job(Ban, decisions.end_ban),
}


class Due(NamedTuple):
    job: str
    pk: int
    at: datetime


def register(name: str, job: Job) -> None:
    """For a job of a higher app."""
    _JOBS[name] = job


def start() -> None:
    """Tick on the running loop, from now on. Calling it again changes nothing."""
    global _task
    if _task is None or _task.get_loop() is not asyncio.get_running_loop():
        # Not the context of the request that happens to come first.
        _task = asyncio.create_task(_keep_ticking(), context=contextvars.Context())


def tick(now: datetime) -> None:
    """Do all that is due, on this thread."""
    for due in _find_due(now):
        _attend(due, now)


def _find_due(now: datetime) -> list[Due]:
    first, *others = (
        job.model._default_manager.filter(due_at__lte=now).values_list(Value(name), "pk", "due_at")
        for name, job in _JOBS.items()
    )
    return list(map(Due._make, first.union(*others, all=True)))


def _attend(due: Due, now: datetime) -> bool:
    """Says whether the row was still there to be claimed."""
    job = _JOBS[due.job]
    unclaimed = job.model._default_manager.filter(pk=due.pk, due_at=due.at)
    if is_claimed := bool(unclaimed.update(due_at=now + limits.TICKER_RETRY)):
        job.attend(due.pk, now)
    return is_claimed


async def _keep_ticking() -> None:
    at_work: dict[tuple[str, int], asyncio.Task[None]] = {}
    while True:
        found = await _in_thread(_threads, _find_due)
        at_work = {row: task for row, task in at_work.items() if not task.done()}
        for due in found or ():
            if (row := (due.job, due.pk)) not in at_work:
                at_work[row] = asyncio.create_task(_attend_or_wait(due))
        await asyncio.sleep((limits.TICKER_RETRY if found is None else limits.TICK).total_seconds())


async def _attend_or_wait(due: Due) -> None:
    # On a full disk even the claim fails, so the row stays due and would fill the log.
    if await _in_thread(_JOBS[due.job].threads, _attend, due) is None:
        await asyncio.sleep(limits.TICKER_RETRY.total_seconds())


async def _in_thread(threads: ThreadPoolExecutor, work: Callable[..., Any], *arguments: Any) -> Any:
    return await sync_to_async(_run, thread_sensitive=False, executor=threads)(work, *arguments)


def _run(work: Callable[..., Any], *arguments: Any) -> Any:
    """`work` is also given the time. A failure is logged, and gives None."""
    try:
        with thread_connection():
            return work(*arguments, timezone.now())
    except Exception as error:
        is_bug = not isinstance(error, DatabaseError)
        logger.error("Contests that are due must wait: %s", error, exc_info=is_bug)
        return None
