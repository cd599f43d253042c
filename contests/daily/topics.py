"""The live topic of a day's ranking. It follows signals, so that no change can forget it."""

from datetime import date
from typing import Any

from django.db.models.signals import post_save, pre_delete
from django.dispatch import receiver
from django.template.loader import render_to_string
from django.utils import timezone

from accounts.models import Player
from accounts.signals import player_changed
from contests.daily import attempts, ranking
from contests.daily.models import DAY, Attempt, DailyBoard, day_of
from games.models import Game, Kind
from games.signals import game_finished
from leaderboard.models import Score
from leaderboard.signals import score_changed
from live.publishing import refresh_after_commit

DAILY = "daily"


def daily_topic(day: date) -> str:
    return f"{DAILY}.{day.isoformat()}"


def daily_snapshot(named_day: str) -> str | None:
    now = timezone.now()
    if (day := attempts.read_day(named_day, now)) is None:
        return None
    context = ranking.context(day, is_over=attempts.end_if_due(day, now))
    return render_to_string("contests/daily/ranking.html#list", context | {"today": day_of(now)})


@receiver(post_save, sender=Attempt)
def follow_attempt(instance: Attempt, raw: bool, **_: Any) -> None:
    if not raw:
        refresh_after_commit(daily_topic(instance.board.day))


@receiver(post_save, sender=DailyBoard)
def follow_day(instance: DailyBoard, raw: bool, **_: Any) -> None:
    if instance.is_over and not raw:
        refresh_after_commit(daily_topic(instance.day))


@receiver(game_finished)
def follow_result(game: Game, **_: Any) -> None:
    if game.kind == Kind.DAILY:
        for day in Attempt.objects.filter(game=game).values_list("board__day", flat=True):
            refresh_after_commit(daily_topic(day))


@receiver(score_changed)
def follow_score(score: Score, **_: Any) -> None:
    if not score.ranked:
        follow_result(score.game)


@receiver(player_changed)
def follow_player(player: Player, **_: Any) -> None:
    """Pages of older days catch up within seconds, when `live` reads their topics again."""
    recent = player.attempts.filter(board__day__gte=day_of(timezone.now()) - DAY)
    for day in recent.values_list("board__day", flat=True):
        refresh_after_commit(daily_topic(day))


@receiver(pre_delete, sender=Player)
def follow_deleted_player(instance: Player, **_: Any) -> None:
    follow_player(instance)
