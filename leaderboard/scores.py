"""Storing the result of a game, and changing whether it counts."""

from django.conf import settings
from django.db import transaction
from django.utils import timezone

from accounts.models import Player
from games import guest_games
from games.models import Game, Record, State
from leaderboard.fair_play import evidence, rules
from leaderboard.models import HoldReason, Score, Standing
from leaderboard.profiles import tallies
from leaderboard.rankings import bests


def record(game: Game) -> None:
    """Runs inside the transaction of the move that ends the game."""
    if game.status == State.WON and Player.objects.filter(pk=game.player_id).exists():
        score_win(game)
    # Bests are locked before tallies, as when a guest's games come to an account.
    if game.traits.record is Record.TALLY:
        tallies.count(game)


def merge_wins(guest: Player, account: Player) -> bool:
    """Move a guest's oldest few wins, each with its new score, and say whether more may be left."""
    wins = guest.games.filter(status=State.WON).select_for_update().order_by("pk")
    some = list(wins[: guest_games.GAMES_AT_A_TIME])
    for game in some:
        guest_games.move(game, account)
        score_win(game)
    return len(some) == guest_games.GAMES_AT_A_TIME


def score_win(game: Game) -> None:
    """A guest's win gets its score when it comes to an account."""
    if not (game.finished_at and (game.ranked or game.traits.record is Record.CONTEST)):
        return
    reason, moves = _judge(game)
    score = Score.objects.create(
        game=game,
        player_id=game.player_id,
        level=game.level,
        mode=game.mode,
        ranked=game.ranked,
        time_ms=game.time_ms,
        rate=game.rate,
        flagless=not game.flagged,
        achieved_at=game.finished_at,
        standing=Standing.HELD if reason else Standing.COUNTED,
        hold_reason=reason,
        suspected_at=timezone.now() if reason else None,
    )
    if moves and bests.is_in_an_all_time_top3(score) and evidence.is_unlike_a_hand(game, moves):
        score.hold_reason, score.is_doubted = HoldReason.DISTANCE, True
        # Not `save`: the score stands where it stood, and has been announced.
        Score.objects.filter(pk=score.pk).update(
            hold_reason=score.hold_reason, is_doubted=True, suspected_at=timezone.now()
        )


def set_standing(score: Score, standing: str) -> None:
    """Approve, hide or restore a score. The rankings and every open top 3 follow."""
    score.standing, score.is_doubted = Standing(standing), False
    with transaction.atomic():
        score.save(update_fields=["standing", "is_doubted"])


def hold_reason(game: Game) -> str:
    return _judge(game)[0]


def _judge(game: Game) -> tuple[str, list[rules.Move]]:
    """Why to hold a win, if at all, and the moves that were judged."""
    if not (settings.SWEEPER_FAIR_PLAY and (minefield := game.minefield)):
        return "", []
    moves = list(game.moves.order_by("number").values_list("action", "tile", "ms"))
    return rules.judge(game.level, minefield, moves) or "", moves
