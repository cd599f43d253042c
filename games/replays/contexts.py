"""What the templates of a replay are given, on any page that has one."""

from typing import Any

from games import engine
from games.engine import Grid, Look, Position
from games.models import Game
from games.render import tiles
from games.replays import rawvf

SPEEDS = ("0.5", "1", "2", "4", "8", "16")

_EVERY_LOOK = "012345678" + "".join(Look)


def screen_context(looks: str = _EVERY_LOOK) -> dict[str, Any]:
    """What screen.js draws a game with."""
    return {
        "samples": tiles.rows(Position(Grid(len(looks), 1), 0, looks)),
        "looks": {"looks": looks, "firstLook": Look.HIDDEN},
    }


def player_context(game: Game) -> dict[str, Any]:
    """For games/replays/player.html. It shows the mines, so the caller asks `sight` first."""
    screen = screen_context()
    return screen | {
        "game": game,
        "rows": tiles.rows(engine.disclose(game.position, engine.Minefield(game.grid, game.mines))),
        "mines_left": game.position.mines_left,
        "shape": {
            **screen["looks"],
            "width": game.width,
            "height": game.height,
            "mines": game.position._replace(tiles=game.start_tiles).mines_left,
            "start": game.start_tiles,
            "lives": game.lives,
        },
        "speeds": SPEEDS,
        "has_rawvf": rawvf.can_tell(game),
        "freeze_seconds": engine.FREEZE_SECONDS,
    }
