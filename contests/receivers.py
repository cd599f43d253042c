"""Open pages follow signals, so that no route to a change can forget them."""

from typing import Any

from django.db import transaction
from django.db.models.signals import post_save, pre_delete
from django.dispatch import receiver
from django.utils import timezone

from accounts.models import Player
from accounts.signals import player_changed
from contests import news, ticker
from contests.models import DAY, Attempt, DailyBoard, Race, day_of
from games.models import Game, Kind
from games.signals import contest_progressed, game_finished
from leaderboard.models import Score
from leaderboard.signals import score_changed


@receiver(contest_progressed)
def follow_progress(game: Game, **_: Any) -> None:
    if game.kind == Kind.RACE:
        _note_after_commit(game.pk)


@receiver(game_finished)
def follow_result(game: Game, **_: Any) -> None:
    if game.kind != Kind.SOLO:
        _note_after_commit(game.pk)


@receiver(score_changed)
def follow_score(score: Score, **_: Any) -> None:
    if not score.ranked:
        _note_after_commit(score.game_id)


@receiver(post_save, sender=Attempt)
def follow_attempt(instance: Attempt, raw: bool, **_: Any) -> None:
    if not raw:
        _note_after_commit(instance.game_id)


@receiver(post_save, sender=DailyBoard)
def follow_day(instance: DailyBoard, raw: bool, **_: Any) -> None:
    if instance.is_over and not raw:
        news.publish_after_commit(news.daily_topic(instance.day))


@receiver(post_save, sender=Race)
def follow_race(instance: Race, created: bool, raw: bool, **_: Any) -> None:
    if not created and not raw:
        news.publish_after_commit(news.race_topic(instance.code))


@receiver(player_changed)
def follow_player(player: Player, **_: Any) -> None:
    """Pages of older contests catch up within seconds, when `live` reads their topics again."""
    now = timezone.now()
    for code in player.racers.filter(race__closes_at__gt=now).values_list("race__code", flat=True):
        news.publish_after_commit(news.race_topic(code))
    recent = player.attempts.filter(board__day__gte=day_of(now) - DAY)
    for day in recent.values_list("board__day", flat=True):
        news.publish_after_commit(news.daily_topic(day))


@receiver(pre_delete, sender=Player)
def follow_deleted_player(instance: Player, **_: Any) -> None:
    follow_player(instance)


def _note_after_commit(game_id: int) -> None:
    transaction.on_commit(lambda: ticker.note(game_id))
