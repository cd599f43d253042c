"""What a viewer may see of a game. Every route asks here: pages, replays, the coach, the admin."""

from datetime import datetime
from enum import Enum

from games import engine
from games.models import Game


class Sight(Enum):
    NOTHING = "nothing"
    # The tiles that the player has opened and flagged.
    POSITION = "position"
    # The mines, the 3BV and the moves too.
    EVERYTHING = "everything"


def sight(game: Game, viewer_id: int | None, now: datetime) -> Sight:
    if game.is_private and viewer_id != game.player_id:
        return Sight.NOTHING
    if game.is_finished and not game.is_secret(now):
        return Sight.EVERYTHING
    if viewer_id != game.player_id or game.paused_at or game.is_counting_down(now):
        return Sight.NOTHING
    return Sight.POSITION


def stamp(game: Game, now: datetime) -> str:
    """Changes whenever anything that a game's own page shows of it does."""
    seen = sight(game, game.player_id, now)
    return f"{game.move_count}{game.status[0]}{seen.value[0]}{game.practice:d}"


def position_seen(game: Game, viewer_id: int | None, now: datetime) -> engine.Position:
    seen = sight(game, viewer_id, now)
    if seen is Sight.NOTHING:
        return engine.Position.untouched(game.grid, game.mine_count)
    if seen is Sight.EVERYTHING and (minefield := game.minefield):
        return engine.disclose(game.position, minefield)
    return game.position
