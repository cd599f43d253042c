"""The winners of the daily board and of public races, for the feed, once their games are public."""

from datetime import datetime
from typing import Any

from django.db.models.signals import post_save
from django.dispatch import receiver
from django.utils import timezone

from contests import limits
from contests.daily import attempts
from contests.daily.models import DailyBoard, end_of
from contests.models import Race
from contests.races.signals import race_ended
from leaderboard.feed import highlights
from leaderboard.feed.models import Feat
from leaderboard.models import Score
from leaderboard.signals import feed_wanted


@receiver(race_ended)
def add_race(race: Race, **_: Any) -> None:
    if race.is_public:
        wins = Score.objects.filter(game__racer__race=race)
        # A contest that nobody looked at ends late, and is then old news.
        highlights.add_contest(Feat.RACE, race.code, wins, min(timezone.now(), race.closes_at))


@receiver(post_save, sender=DailyBoard)
def add_day(instance: DailyBoard, raw: bool, **_: Any) -> None:
    if instance.is_over and not raw:
        wins = Score.objects.filter(game__attempt__board=instance)
        at = min(timezone.now(), end_of(instance.day) + limits.ATTEMPT_TIME)
        highlights.add_contest(Feat.DAILY, instance.day.isoformat(), wins, at)


@receiver(feed_wanted)
def end_past_days(now: datetime, **_: Any) -> None:
    attempts.end_past_days(now)
