"""What the site asks of the workers, and what it tells a player when they do not answer."""

import contextlib
import logging
import threading
import time
from collections.abc import Callable, Hashable, Iterator
from typing import Any, NamedTuple, TypeVar

from django.conf import settings
from django.utils.translation import gettext as _

from games.engine import CUSTOM, Level, Minefield
from games.solver import search
from games.solver.pool import Busy, Pool
from games.solver.worker import Crashed, TimedOut

logger = logging.getLogger(__name__)
_Answer = TypeVar("_Answer")


class SolverError(Exception):
    """The solver gave no answer. Its text tells the player why."""


class Lane(NamedTuple):
    """A kind of work. Each has its own workers and queue, so that none can starve another."""

    name: str
    places: int
    places_each: int
    seconds: float


# A game page takes 4 s of silence for a dead socket. Together these two admit fewer callers than
# games.database has threads for dealing, which leaves some for classic games.
RANKED_BOARDS = Lane("ranked boards", places=20, places_each=2, seconds=2.5)
CUSTOM_BOARDS = Lane("custom boards", places=6, places_each=2, seconds=2.5)
ODDS = Lane("odds", places=32, places_each=4, seconds=8)

# The last part of a lane's time, in which no new turn is begun.
_WIND_DOWN_SECONDS = 0.5

_pools: dict[Lane, Pool] = {}
_pools_lock = threading.Lock()


def pool_of(lane: Lane) -> Pool:
    with _pools_lock:
        if lane not in _pools:
            _pools[lane] = Pool(settings.SWEEPER_SOLVER_WORKERS, lane.places, lane.places_each)
        return _pools[lane]


def deal_no_guess(level: Level, first_tile: int, asker: Hashable = None) -> Minefield:
    """A board that meets the level's rules and that logic alone clears from `first_tile`.

    `asker` is who it is for, such as a player's id. Without one, only the queue's size limits it.
    """
    lane = CUSTOM_BOARDS if level.slug == CUSTOM else RANKED_BOARDS
    with _visit(lane, object() if asker is None else asker) as visit:
        minefield = visit.call(search.find_board, level, first_tile, visit.start_by)
        # Once it has been tried, "not found" tells the player more than why the search ended.
        with contextlib.suppress(Busy, TimedOut):
            while minefield is None and time.monotonic() < visit.start_by:
                minefield = visit.call(search.find_board, level, first_tile, visit.start_by)
    if minefield:
        return minefield
    if lane is RANKED_BOARDS:
        raise SolverError(_("No no-guess board was found in time. Please try again."))
    raise SolverError(
        _("No no-guess board with this many mines was found in time. Try fewer, or Classic mode.")
    )


def analyse(asker: Hashable, job: Callable[..., _Answer], *arguments: Any) -> _Answer:
    """Run `job` in a worker. It is a function of a module that imports without Django."""
    with _visit(ODDS, asker) as visit:
        return visit.call(job, *arguments)


class _Visit(NamedTuple):
    pool: Pool
    asker: Hashable
    start_by: float
    end_by: float

    def call(self, job: Callable[..., _Answer], *arguments: Any) -> _Answer:
        with self.pool.turn(self.asker, self.start_by) as worker:
            return worker.call(job, arguments, self.end_by)


@contextlib.contextmanager
def _visit(lane: Lane, asker: Hashable) -> Iterator[_Visit]:
    pool, end_by = pool_of(lane), time.monotonic() + lane.seconds
    try:
        with pool.place(asker):
            yield _Visit(pool, asker, end_by - _WIND_DOWN_SECONDS, end_by)
    except Busy:
        raise SolverError(_("The solver is busy. Please try again in a moment.")) from None
    except TimedOut:
        logger.warning("A solver worker for %s ran out of time and was stopped.", lane.name)
        text = _("The solver found no answer in time: its limit is %(seconds)g seconds.")
        raise SolverError(text % {"seconds": lane.seconds}) from None
    except Crashed as crash:
        logger.error("A solver worker for %s died: %s", lane.name, crash)
        raise SolverError(_("The solver stopped unexpectedly. Please try again.")) from None
