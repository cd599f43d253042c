"""Storing, changing and deleting scores, and all that follows from it."""

from collections.abc import Collection

from django.conf import settings
from django.db import transaction
from django.utils import timezone

from accounts import plain_sql
from accounts.models import Player
from games import guest_games, storage
from games.kinds import Record
from games.models import Game, State
from leaderboard.fair_play import evidence, outages, rules
from leaderboard.feed import highlights
from leaderboard.groups import rankings as group_rankings
from leaderboard.models import HoldReason, Score, Standing
from leaderboard.profiles import tallies
from leaderboard.rankings import bests, top3
from leaderboard.rankings.ranking import ALL_TIME, RANKINGS, Ranking, all_time
from leaderboard.signals import score_changed
from leaderboard.tv import playlist


def merge_wins(guest: Player, account: Player) -> bool:
    """Move a guest's oldest few wins, each with its new score, and say whether more may be left."""
    wins = guest.games.filter(status=State.WON).select_for_update().order_by("pk")
    some = list(wins[: guest_games.GAMES_AT_A_TIME])
    for game in some:
        guest_games.move(game, account)
        score_win(game)
    return len(some) == guest_games.GAMES_AT_A_TIME


def earns_a_score(game: Game) -> bool:
    return game.status == State.WON and (game.ranked or game.traits.record is Record.CONTEST)


def score_win(game: Game) -> None:
    """A guest's win gets its score when it comes to an account. For others, see `judging`."""
    if earns_a_score(game):
        reason, moves = judge(game)
        score = store_win(game, reason)
        if moves and bests.is_in_an_all_time_top3(score) and evidence.is_unlike_a_hand(game, moves):
            doubt(score)


def store_win(game: Game, reason: str) -> Score:
    """With a `reason`, it is held."""
    assert game.finished_at
    score = Score(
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
    store(score)
    return score


def doubt(score: Score) -> None:
    """Not by `store`: no rank changes, and the score has been announced."""
    Score.objects.filter(pk=score.pk, standing=Standing.COUNTED).update(
        hold_reason=HoldReason.DISTANCE, is_doubted=True, suspected_at=timezone.now()
    )


@transaction.atomic(savepoint=False)
def store(score: Score, fields: Collection[str] | None = None) -> None:
    """Save a score, or these fields of it. The rankings, the feed and contests follow."""
    if is_new := score.pk is None:
        plain_sql.insert(score)
    else:
        score.save(update_fields=fields)
    changes = bests.follow(score) if score.ranked else {}
    main = all_time(score.level, score.mode)
    if main in changes:
        _add_to_feed(score, changes[main])
    _push(score.player_id, changes)
    if main in changes or not is_new:
        highlights.push()
    score_changed.send(Score, score=score)


def set_standing(score: Score, standing: str) -> None:
    """Approve, hide or restore a score."""
    score.standing, score.is_doubted = Standing(standing), False
    store(score, ["standing", "is_doubted"])


@transaction.atomic
def delete(score: Score) -> None:
    """Call it before a game is deleted, too. Only a deleted player's scores may go without it."""
    set_standing(score, Standing.HIDDEN)
    if score.ranked:
        tallies.forget(score)
    score.delete()


def follow_player(player: Player) -> None:
    """Show a new name or status wherever the player's scores are shown."""
    bests.follow_release(player)
    keys = player.bests.values_list("ranking", flat=True).distinct()
    _push(player.pk, [RANKINGS[key] for key in keys])
    highlights.push()


def hold_reason(game: Game) -> str:
    return judge(game)[0]


def judge(game: Game) -> tuple[str, list[outages.Move]]:
    """Why to hold a win, if at all, and the moves that were judged."""
    if not (settings.SWEEPER_FAIR_PLAY and (minefield := game.minefield)):
        return "", []
    (moves,) = storage.read_moves(game.pk)
    return rules.judge(game.level, minefield, moves) or "", moves


def _add_to_feed(score: Score, change: bests.Change) -> None:
    """The player's new best is this score, or else the one that steps in for it."""
    before, best = change
    if best and best.score_id == score.pk:
        # A held win is news when it is approved.
        at = timezone.now() if score.hold_reason else score.achieved_at
        highlights.add_best(score.pk, at, beaten_id=before.score_id if before else None)
    elif best:
        highlights.add_best(best.score_id, best.achieved_at)


def _push(player_id: int, rankings: Collection[Ranking]) -> None:
    for ranking in rankings:
        top3.push(ranking)
    if rankings:
        group_rankings.push_all_of(player_id)
    if not set(rankings).isdisjoint(ALL_TIME):
        playlist.push()
