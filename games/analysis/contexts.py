"""What the templates of a replay, the coach and a hint are given, on any page that has one."""

from typing import Any

from games import engine
from games.analysis import advice, rawvf, wording
from games.engine import Grid, Look, Position
from games.models import Game, State
from games.render import tiles

SPEEDS = ("0.5", "1", "2", "4", "8", "16")

_EVERY_LOOK = "012345678" + "".join(Look)


def screen_context() -> dict[str, Any]:
    """What screen.js draws any game with."""
    return {
        "samples": tiles.rows(Position(Grid(len(_EVERY_LOOK), 1), 0, _EVERY_LOOK)),
        "looks": {"looks": _EVERY_LOOK, "firstLook": Look.HIDDEN},
    }


def player_context(game: Game) -> dict[str, Any]:
    """For analysis/player.html. It shows the mines, so the caller asks `sight` first."""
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


def mistake_context(game: Game, move: int, mistake: advice.Mistake) -> dict[str, Any]:
    return suggestion_context(game, mistake.position, mistake.better) | {
        "move": move,
        "has_lost": move == game.move_count and game.status == State.LOST,
        "cause": mistake.cause.value,
        "odds": wording.percent(mistake.odds),
        "mine_place": wording.marked(game.grid, mistake.tile, "mine"),
        "why_mine": wording.explained(mistake.position, mistake.proof),
    }


def suggestion_context(
    game: Game, position: Position, best: advice.Suggestion | None
) -> dict[str, Any]:
    # The level's rules may offer a safe tile where the odds, which ignore them, have none.
    is_closed = any(not position.tiles[tile].isdigit() for tile in game.rules.never_mined)
    return {
        "has_free_corner": is_closed and (best is None or best.odds > 0),
        "suggestion": best,
        "place": best and wording.marked_place(game.grid, best),
        "best_odds": best and wording.percent(best.odds),
        "why": best and wording.explained(position, best.proof),
    }
