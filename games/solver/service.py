"""What the site asks of the workers, and what it tells a player when they do not answer.

An answer can take seconds: ask in no transaction, and hand a pooled connection back first.
"""

import contextlib
import hashlib
import logging
import pickle
import threading
import time
from collections.abc import Callable, Hashable, Iterator
from typing import Any, TypeVar

from cachetools import TTLCache
from django.conf import settings
from django.utils.translation import gettext as _

from games.engine import CUSTOM, Level, Minefield
from games.refusals import Refusal
from games.solver import library
from games.solver.pool import LEAST_SECONDS, Busy, Pool
from games.solver.worker import Crashed, TimedOut

logger = logging.getLogger(__name__)
_Answer = TypeVar("_Answer")

# Each kind of work has its own workers and queue, so that none can starve another.
_WORKERS = settings.SWEEPER_SOLVER_WORKERS
# Room for several classes that all press the same button.
_CROWD = 400
RANKED_BOARDS = Pool("ranked boards", _WORKERS, _CROWD, most_each=2, seconds=2.5, wait_seconds=20)
# Some cannot be found at all, so few are sought at once, and each has a fair try.
CUSTOM_BOARDS = Pool("custom boards", _WORKERS, most=6, most_each=2, seconds=2.5)
# A page gives up on a fragment after 30 s.
ODDS = Pool("odds", _WORKERS, _CROWD, most_each=4, seconds=8, wait_seconds=20)
LESSONS = Pool("lessons", _WORKERS, _CROWD, most_each=4, seconds=8, wait_seconds=60)
REPLAYS = Pool("replays", _WORKERS, _CROWD, most_each=16, seconds=30)
# Any bad file aborts its worker, which nothing but the next file then has to wait for.
IMPORTS = Pool("imports", _WORKERS, most=40, most_each=4, seconds=15, wait_seconds=30)

# Questions that ran out of time, and would again. They expire, in case the machine was only busy.
_too_hard: TTLCache[bytes, bool] = TTLCache(maxsize=10_000, ttl=60 * 60)
_too_hard_lock = threading.Lock()


class SolverError(Refusal):
    """The solver gave no answer. Its text tells the player why."""

    def __init__(self, text: str) -> None:
        super().__init__("no-board", text)


class SolverBusy(SolverError):
    """It did not get to the question, which may be asked again."""


async def deal_no_guess(level: Level, first_tile: int, asker: Hashable = None) -> Minefield:
    """A board that meets the level's rules and that logic alone clears from `first_tile`.

    `asker` is who it is for, such as a player's id. Without one, only the queue's size limits it.
    """
    pool = CUSTOM_BOARDS if level.slug == CUSTOM else RANKED_BOARDS
    asker = object() if asker is None else asker
    with _request(pool, asker) as deadline:
        until = deadline - LEAST_SECONDS
        search = library.find_board
        minefield = await pool.call(asker, deadline, search, level, first_tile, until)
        # Once it has been tried, "not found" tells the player more than why the search ended.
        with contextlib.suppress(Busy, TimedOut):
            while minefield is None and time.monotonic() < until:
                minefield = await pool.call(asker, deadline, search, level, first_tile, until)
    if minefield:
        return minefield
    if pool is RANKED_BOARDS:
        raise SolverError(_("No no-guess board was found in time. Please try again."))
    raise SolverError(
        _("No no-guess board with this many mines was found in time. Try fewer, or Classic mode.")
    )


async def run(pool: Pool, asker: Hashable, job: Callable[..., _Answer], *arguments: Any) -> _Answer:
    """Run `job` in a worker. It is a function of a module that imports without Django."""
    question = hashlib.sha256(pickle.dumps((job, arguments))).digest()
    with _too_hard_lock:
        if question in _too_hard:
            raise _out_of_time(pool)
    with _request(pool, asker) as deadline:
        try:
            return await pool.call(asker, deadline, job, *arguments)
        except TimedOut:
            # Other work is bounded, or spent its time in the queue: only a busy moment stops it.
            if pool is ODDS:
                with _too_hard_lock:
                    _too_hard[question] = True
            raise


def _out_of_time(pool: Pool) -> SolverError:
    text = _("The solver found no answer in time: its limit is %(seconds)g seconds.")
    return SolverError(text % {"seconds": pool.seconds})


@contextlib.contextmanager
def _request(pool: Pool, asker: Hashable) -> Iterator[float]:
    try:
        with pool.admit(asker) as deadline:
            yield deadline
    except Busy:
        raise SolverBusy(_("The solver is busy. Please try again in a moment.")) from None
    except TimedOut:
        logger.warning("A solver worker for %s ran out of time and was stopped.", pool.name)
        raise _out_of_time(pool) from None
    except Crashed as crash:
        logger.error("A solver worker for %s died: %s", pool.name, crash)
        raise SolverError(_("The solver stopped unexpectedly. Please try again.")) from None
