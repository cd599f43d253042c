"""What the site asks of the workers, and what it tells a player when they do not answer."""

import logging
import threading
import time
from collections.abc import Callable
from typing import Any, NamedTuple, TypeVar

from django.conf import settings
from django.utils.translation import gettext as _

from games.engine import CUSTOM, Level, Minefield
from games.solver import search
from games.solver.pool import Busy, Crashed, Pool, TimedOut

logger = logging.getLogger(__name__)
_Answer = TypeVar("_Answer")


class SolverError(Exception):
    """The solver gave no answer. Its text tells the player why."""


class Lane(NamedTuple):
    """A kind of work. Each has its own workers and queue, so that none can starve another."""

    name: str
    most_calls: int
    seconds: float


# A game page takes 4 s of silence for a dead socket. Together these two admit fewer calls than
# games.database has threads for dealing, which leaves some for classic games.
RANKED_BOARDS = Lane("ranked boards", most_calls=16, seconds=2.5)
CUSTOM_BOARDS = Lane("custom boards", most_calls=4, seconds=2.5)

# The last part of a lane's time, in which no new work is begun.
_WIND_DOWN_SECONDS = 0.4

_pools: dict[Lane, Pool] = {}
_pools_lock = threading.Lock()


def pool_of(lane: Lane) -> Pool:
    with _pools_lock:
        if lane not in _pools:
            _pools[lane] = Pool(settings.SWEEPER_SOLVER_WORKERS, lane.most_calls)
        return _pools[lane]


def deal_no_guess(level: Level, first_tile: int) -> Minefield:
    """A board that meets the level's rules and that logic alone clears from `first_tile`."""
    lane = CUSTOM_BOARDS if level.slug == CUSTOM else RANKED_BOARDS
    if minefield := _ask(lane, search.find_board, level, first_tile):
        return minefield
    if lane == RANKED_BOARDS:
        raise SolverError(_("No no-guess board was found in time. Please try again."))
    raise SolverError(
        _("No no-guess board with this many mines was found in time. Try fewer, or Classic mode.")
    )


def _ask(lane: Lane, job: Callable[..., _Answer], *arguments: Any) -> _Answer:
    """Run `job`, whose last argument is the time at which it should give up of its own accord."""
    end_by = time.monotonic() + lane.seconds
    until = end_by - _WIND_DOWN_SECONDS
    try:
        return pool_of(lane).call(job, *arguments, until, start_by=until, end_by=end_by)
    except Busy:
        raise SolverError(_("The solver is busy. Please try again in a moment.")) from None
    except TimedOut:
        logger.warning("A solver worker for %s ran out of time and was stopped.", lane.name)
        text = _("The solver found no answer within its limit of %(seconds)g seconds.")
        raise SolverError(text % {"seconds": lane.seconds}) from None
    except Crashed as crash:
        logger.error("A solver worker for %s died: %s", lane.name, crash)
        raise SolverError(_("The solver stopped unexpectedly. Please try again.")) from None
