"""Open pages follow signals, so that no route to a change can forget them."""

from functools import lru_cache
from typing import Any

from django.db import transaction
from django.db.models.signals import post_save, pre_delete
from django.dispatch import receiver
from django.utils import timezone

from accounts.models import Player
from accounts.signals import player_changed
from contests import news
from contests.models import DAY, Attempt, DailyBoard, Race, day_of
from contests.races import running
from games.models import Game, Kind
from games.signals import contest_progressed, game_finished
from leaderboard.models import Score
from leaderboard.signals import score_changed


@receiver(contest_progressed)
def follow_progress(game: Game, **_: Any) -> None:
    if game.kind == Kind.RACE and (code := _race_code(game.public_id)):
        news.refresh_after_commit(news.race_topic(code))


@receiver(game_finished)
def follow_result(game: Game, **_: Any) -> None:
    if game.kind == Kind.RACE and (code := _race_code(game.public_id)):
        # Finding a race ends it if this was its last run, though nobody may be watching.
        transaction.on_commit(lambda: running.find(code, timezone.now()), robust=True)
    _follow_game(game)


@receiver(score_changed)
def follow_score(score: Score, **_: Any) -> None:
    if not score.ranked:
        _follow_game(score.game)


@receiver(post_save, sender=Attempt)
def follow_attempt(instance: Attempt, raw: bool, **_: Any) -> None:
    if not raw:
        news.refresh_after_commit(news.daily_topic(instance.board.day))


@receiver(post_save, sender=DailyBoard)
def follow_day(instance: DailyBoard, raw: bool, **_: Any) -> None:
    if instance.is_over and not raw:
        news.refresh_after_commit(news.daily_topic(instance.day))


@receiver(post_save, sender=Race)
def follow_race(instance: Race, created: bool, raw: bool, **_: Any) -> None:
    if not created and not raw:
        news.refresh_after_commit(news.race_topic(instance.code))


@receiver(player_changed)
def follow_player(player: Player, **_: Any) -> None:
    """Pages of older contests catch up within seconds, when `live` reads their topics again."""
    now = timezone.now()
    for code in player.racers.filter(race__closes_at__gt=now).values_list("race__code", flat=True):
        news.refresh_after_commit(news.race_topic(code))
    recent = player.attempts.filter(board__day__gte=day_of(now) - DAY)
    for day in recent.values_list("board__day", flat=True):
        news.refresh_after_commit(news.daily_topic(day))


@receiver(pre_delete, sender=Player)
def follow_deleted_player(instance: Player, **_: Any) -> None:
    follow_player(instance)


def _follow_game(game: Game) -> None:
    follow_progress(game)
    if game.kind == Kind.DAILY:
        for day in Attempt.objects.filter(game=game).values_list("board__day", flat=True):
            news.refresh_after_commit(news.daily_topic(day))


# A game never changes its race, so only its first move pays for the query.
@lru_cache(maxsize=4096)
def _race_code(game_id: str) -> str | None:
    races = Race.objects.filter(racers__game__public_id=game_id)
    return races.values_list("code", flat=True).first()
