"""The feed's two live topics. The count has its own, so that it never resends the list."""

from functools import lru_cache
from typing import Any

from django.core.cache import cache
from django.db.models.signals import post_delete, post_save
from django.dispatch import receiver
from django.template.loader import render_to_string
from django.utils import timezone
from django.utils.safestring import mark_safe
from django.utils.translation import get_language

from accounts.models import Player
from accounts.signals import player_changed
from leaderboard.feed import highlights
from leaderboard.feed.playing import count_playing
from leaderboard.models import Score
from leaderboard.signals import feed_wanted
from live import topics

KIND = "feed"
COUNT_SECONDS = 5


def snapshot(part: str) -> str | None:
    now = timezone.now()
    if part == "playing":
        count = cache.get_or_set("playing-now", lambda: count_playing(now), COUNT_SECONDS)
        return render_to_string("leaderboard/feed/feed.html#playing", {"count": count})
    if part == "latest":
        feed_wanted.send(None, now=now)
        lines = highlights.latest(now)
        return mark_safe("".join(_render(line, get_language()) for line in lines))
    return None


# Most lines were there at the last read.
@lru_cache(maxsize=256)
def _render(line: highlights.Line, language: str) -> str:
    return topics.unindented(render_to_string("leaderboard/feed/feed.html#line", {"line": line}))


@receiver(post_save, sender=Score)
def follow_changed_score(created: bool, **_: Any) -> None:
    if not created:
        highlights.push()


@receiver(player_changed)
@receiver(post_delete, sender=Score)
@receiver(post_delete, sender=Player)
def follow_player_or_deletion(**_: Any) -> None:
    highlights.push()
