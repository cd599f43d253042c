from random import SystemRandom

from asgiref.sync import async_to_sync

from games import engine, solver
from games.database import release_connection
from games.models import Mode
from games.refusals import Refusal


def deal(level: engine.Level, mode: str, first_tile: int, player_id: int) -> engine.Minefield:
    """Mines for a first reveal. It can take seconds, so call it outside any transaction."""
    if mode == Mode.CLASSIC:
        return engine.deal(level, first_tile, SystemRandom())
    release_connection()
    try:
        return async_to_sync(solver.deal_no_guess)(level, first_tile, player_id)
    except solver.SolverError as error:
        raise Refusal("no-board", str(error)) from error
