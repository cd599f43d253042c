from asgiref.sync import async_to_sync
from django.db import connection

from games import engine
from games.solver import service as solver

Board = tuple[engine.Minefield, int]


def deal(level: engine.Level, asker_id: int) -> Board:
    """A no-guess board and its first tile. It can take seconds, so call it in no transaction."""
    # The middle, so that everyone knows where to look when the clock starts.
    first_tile = level.grid.tile(level.grid.width // 2, level.grid.height // 2)
    if not connection.in_atomic_block:
        connection.close()  # Moves need the pool's connections more than a request that waits.
    return async_to_sync(solver.deal_no_guess)(level, first_tile, asker_id), first_tile
