"""Storing the result of a game, and changing whether it counts."""

from dataclasses import replace

from django.conf import settings
from django.db import transaction
from django.utils import timezone

from accounts.models import Player
from games.models import Game, State
from leaderboard import evidence, fair_play, tallies
from leaderboard.models import HoldReason, Score, Standing
from leaderboard.rankings import TOP, all_time


def record(game: Game) -> None:
    """Runs inside the transaction of the move that ends the game."""
    if game.allows.tally:
        tallies.count(game)
    if game.status == State.WON and Player.objects.filter(pk=game.player_id).exists():
        score_win(game)


def score_win(game: Game) -> None:
    """A guest's win gets its score when it comes to an account."""
    if game.finished_at and (game.ranked or game.allows.contest_score):
        reason = hold_reason(game)
        is_doubted = reason == HoldReason.DISTANCE
        Score.objects.create(
            game=game,
            player_id=game.player_id,
            level=game.level,
            mode=game.mode,
            ranked=game.ranked,
            time_ms=game.time_ms,
            flagless=not game.flagged,
            achieved_at=game.finished_at,
            standing=Standing.HELD if reason and not is_doubted else Standing.COUNTED,
            hold_reason=reason,
            is_doubted=is_doubted,
        )


def set_standing(score: Score, standing: str) -> None:
    """Approve, hide or restore a score. The rankings and every open top 3 follow."""
    score.standing, score.is_doubted = Standing(standing), False
    with transaction.atomic():
        score.save(update_fields=["standing", "is_doubted"])


def hold_reason(game: Game) -> str:
    if not (settings.SWEEPER_FAIR_PLAY and (minefield := game.minefield)):
        return ""
    moves = list(game.moves.order_by("number").values_list("action", "tile", "ms"))
    if reason := fair_play.judge(game.level, minefield, moves):
        return reason
    if game.ranked and _enters_a_top3(game) and evidence.is_unlike_a_hand(game, moves):
        return HoldReason.DISTANCE
    return ""


def _enters_a_top3(game: Game) -> bool:
    """Of all time. A flagless win that enters the main top 3 enters the flagless one too."""
    if (main := all_time(game.level, game.mode)) is None:
        return False
    top = replace(main, flagless=not game.flagged).top(timezone.now())
    ahead = [entry.player_id for entry in top if entry.time_ms <= game.time_ms]
    return len(ahead) < TOP and game.player_id not in ahead
