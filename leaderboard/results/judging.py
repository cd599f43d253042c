"""Judging a win after its move is committed, so that nobody else's move waits for that.

The move's transaction only notes the win. Whoever needs its score next judges it: the connection
before it answers the winner, a contest as it ends, or after a kill the ticker. Several may try at
once, and it counts once. The notes are plain SQL, because others' moves do wait for them.
"""

import operator
from collections.abc import Callable
from datetime import datetime, timedelta
from functools import partial
from typing import Any

from django.db import connection, transaction
from django.db.models import QuerySet
from django.utils import timezone

from accounts.models import Player, Status
from accounts.plain_sql import changes_a_row
from games import storage
from games.models import Game
from leaderboard import scores
from leaderboard.fair_play import evidence
from leaderboard.models import Score, UnjudgedWin
from leaderboard.rankings import bests

# Calls a function that makes one short transaction, and gives its result.
Write = Callable[[Callable[[], Any]], Any]

LEFT_TO_THE_TICKER_AFTER = timedelta(seconds=2)

_WINS, _PLAYERS = UnjudgedWin._meta.db_table, Player._meta.db_table
# A guest's win is judged when it comes to an account.
_HAS_ACCOUNT = f"status NOT IN ('{Status.GUEST}', '{Status.DELETED}')"
_NOTE = f"""
    INSERT INTO {_WINS} (game_id, due_at, has_score)
    SELECT %s, %s, FALSE FROM {_PLAYERS} WHERE id = %s AND {_HAS_ACCOUNT}
"""
# With the plus, the database starts from the few notes, and not from the player's many games.
_OF_PLAYER = f"id IN (SELECT game_id FROM {_WINS}) AND +player_id = %s ORDER BY id"
_CLAIM = f"""
    UPDATE {_WINS} SET has_score = TRUE WHERE game_id = %s AND NOT has_score
    AND EXISTS (SELECT 1 FROM {_PLAYERS} WHERE id = %s AND {_HAS_ACCOUNT})
"""
_FORGET = f"DELETE FROM {_WINS} WHERE game_id = %s"


def note(game: Game) -> None:
    """Call it in the transaction that ends a game."""
    if scores.earns_a_score(game):
        due_at = timezone.now() + LEFT_TO_THE_TICKER_AFTER
        stamp = connection.ops.adapt_datetimefield_value(due_at)
        changes_a_row(_NOTE, [game.pk, stamp, game.player_id])


def judge_wins_of(player_id: int, write: Write) -> None:
    for game in storage.read_games(_OF_PLAYER, player_id):
        _judge(game, write)


def judge_among(games: QuerySet[Game]) -> None:
    """Afterwards each of these games has its score, if it is ever to have one."""
    for game in games.filter(unjudged_win__isnull=False).order_by("pk"):
        _judge(game, operator.call)


def judge_left_over(game_id: int, _now: datetime) -> None:
    judge_among(Game.objects.filter(pk=game_id))


def _judge(game: Game, write: Write) -> None:
    reason, moves = scores.judge(game)
    if score := write(partial(_count, game, reason, can_be_doubted=bool(moves))):
        write(partial(_settle, score, evidence.is_unlike_a_hand(game, moves)))


@transaction.atomic
def _count(game: Game, reason: str, can_be_doubted: bool) -> Score | None:
    """Gives the score if it is near enough to the top for a closer look, and keeps its note."""
    if changes_a_row(_CLAIM, [game.pk, game.player_id]):
        score: Score | None = scores.store_win(game, reason)
    else:
        score = Score.objects.filter(game=game).first()
    if score and can_be_doubted and bests.is_in_an_all_time_top3(score):
        return score
    changes_a_row(_FORGET, [game.pk])
    return None


@transaction.atomic
def _settle(score: Score, is_doubted: bool) -> None:
    if changes_a_row(_FORGET, [score.game_id]) and is_doubted:
        scores.doubt(score)
