"""Ending the attempts whose time is up, and then their day."""

from datetime import datetime

from django.db import transaction
from django.db.models import Min
from django.utils import timezone

from contests import limits
from contests.daily import topics
from contests.daily.models import DailyBoard, end_of
from games import lifecycle
from games.models import Game
from leaderboard.feed import highlights
from leaderboard.feed.models import Feat
from leaderboard.models import Score
from leaderboard.results import judging


def review(board_id: int, now: datetime) -> None:
    """End what is due to have ended by now, and note when to look again."""
    lifecycle.expire_overdue(Game.objects.filter(attempt__board=board_id), now)
    _review_day(board_id, now)


def follow_finished_game(game: Game) -> None:
    if (board := DailyBoard.objects.filter(attempts__game=game).first()) is None:
        return
    topics.refresh(board.day)
    # It may have been the last attempt at a day that is past.
    if (now := timezone.now()) >= end_of(board.day):
        transaction.on_commit(lambda: _review_day(board.pk, now), robust=True)


def _review_day(board_id: int, now: datetime) -> None:
    games = Game.objects.filter(attempt__board=board_id)
    with transaction.atomic():
        board = DailyBoard.objects.select_for_update().get(pk=board_id)
        next_deadline = games.in_progress().aggregate(first=Min("deadline"))["first"]
        midnight = end_of(board.day)
        if board.is_over:
            board.due_at = None
        elif now < midnight:
            board.due_at = min(next_deadline or midnight, midnight)
        elif next_deadline:
            board.due_at = min(next_deadline, now + limits.REVIEW_EVERY)
        else:
            judging.judge_among(games)
            lifecycle.end_secrecy(games, now)
            board.is_over, board.due_at = True, None
            _announce_winner(board, now)
        board.save(update_fields=["is_over", "due_at"])
        topics.refresh(board.day)


def _announce_winner(board: DailyBoard, now: datetime) -> None:
    wins = Score.objects.filter(game__attempt__board=board)
    # A day that ended while the site was down is old news by now.
    at = min(now, end_of(board.day) + limits.ATTEMPT_TIME)
    highlights.add_contest(Feat.DAILY, board.day.isoformat(), wins, at)
