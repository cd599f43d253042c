"""What a viewer may see of a game. Every route asks here: pages, replays, the coach, the admin."""

from datetime import datetime
from enum import Enum

from games import engine
from games.kinds import Kind
from games.models import Game

# Others may still be to play the board of any other kind.
_CAN_BE_SHOWN = (Kind.SOLO, Kind.RACE)


class Sight(Enum):
    NOTHING = "nothing"
    # The tiles that the player has opened and flagged.
    POSITION = "position"
    # The mines, the 3BV and the moves too.
    EVERYTHING = "everything"


def sight(game: Game, viewer_id: int | None, now: datetime, *, is_shown: bool = False) -> Sight:
    """`is_shown` says that the game's player, or its race's host, lets this viewer watch."""
    if (game.is_private or game.is_withheld) and viewer_id != game.player_id:
        return Sight.NOTHING
    if game.is_finished and not game.is_secret(now):
        return Sight.EVERYTHING
    may_look = viewer_id == game.player_id or (is_shown and game.kind in _CAN_BE_SHOWN)
    if not may_look or game.paused_at or game.is_counting_down(now):
        return Sight.NOTHING
    return Sight.POSITION


def stamp(game: Game, now: datetime) -> str:
    """Changes whenever anything that a game's own page shows of it does."""
    seen = sight(game, game.player_id, now)
    count = game.revision if game.teamwork else game.move_count
    return f"{count}{game.status[0]}{seen.value[0]}{game.practice:d}"


def position_seen(game: Game, viewer_id: int | None, now: datetime) -> engine.Position:
    seen = sight(game, viewer_id, now)
    if seen is Sight.NOTHING:
        return engine.Position.untouched(game.grid, game.mine_count)
    if seen is Sight.EVERYTHING and (minefield := game.minefield):
        return engine.disclose(game.position, minefield)
    return game.position
