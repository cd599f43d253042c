"""Storing the result of a game, and changing whether it counts."""

from django.conf import settings
from django.db import transaction

from games.models import Game, State
from leaderboard import fair_play, tallies
from leaderboard.models import Score, Standing


def record(game: Game) -> None:
    """Runs inside the transaction of the move that ends the game."""
    if game.allows.tally:
        tallies.count(game)
    if game.status == State.WON and game.finished_at and (game.ranked or game.allows.contest_score):
        reason = _hold_reason(game)
        Score.objects.create(
            game=game,
            player_id=game.player_id,
            level=game.level,
            mode=game.mode,
            ranked=game.ranked,
            time_ms=game.time_ms,
            flagless=not game.flagged,
            achieved_at=game.finished_at,
            standing=Standing.HELD if reason else Standing.COUNTED,
            hold_reason=reason,
        )


def set_standing(score: Score, standing: str) -> None:
    """Approve, hide or restore a score. The rankings and every open top 3 follow."""
    score.standing = Standing(standing)
    with transaction.atomic():
        score.save(update_fields=["standing"])


def _hold_reason(game: Game) -> str:
    if not (settings.SWEEPER_FAIR_PLAY and (minefield := game.minefield)):
        return ""
    moves = game.moves.order_by("number").values_list("action", "tile", "ms")
    return fair_play.judge(game.level, minefield, list(moves)) or ""
