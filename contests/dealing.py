from games import dealing, engine
from games.models import Mode


def deal(level: engine.Level, asker_id: int) -> tuple[engine.Minefield, int]:
    """A no-guess board and its first tile. It can take seconds, so call it in no transaction."""
    # The middle, so that everyone knows where to look when the clock starts.
    first_tile = level.grid.tile(level.grid.width // 2, level.grid.height // 2)
    return dealing.deal(level, Mode.NO_GUESS, first_tile, asker_id), first_tile
