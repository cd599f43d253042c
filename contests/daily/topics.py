"""The live topic of a day's ranking, and telling its pages of a change."""

from datetime import date, datetime

from accounts.models import Player
from contests.daily.models import DAY, Attempt, day_of
from games.models import Game
from live.publishing import refresh_after_commit

DAILY = "daily"


def daily_topic(day: date) -> str:
    return f"{DAILY}.{day.isoformat()}"


def refresh(day: date) -> None:
    refresh_after_commit(daily_topic(day))


def refresh_day_of(game: Game) -> None:
    for day in Attempt.objects.filter(game=game).values_list("board__day", flat=True):
        refresh(day)


def refresh_days_of(player: Player, now: datetime) -> None:
    """Pages of older days catch up within seconds, when `live` reads their topics again."""
    recent = player.attempts.filter(board__day__gte=day_of(now) - DAY)
    for day in recent.values_list("board__day", flat=True):
        refresh(day)
