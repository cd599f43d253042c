"""What the templates of the coach and a hint are given, on any page that has one."""

from typing import Any

from games.analysis import advice, wording
from games.engine import Position
from games.models import Game, State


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
