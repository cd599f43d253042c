"""The feed's two live topics. The count has its own, so that it never resends the list."""

from functools import lru_cache

from django.core.cache import cache
from django.template.loader import render_to_string
from django.utils import timezone
from django.utils.safestring import mark_safe
from django.utils.translation import get_language

from leaderboard.feed import highlights
from leaderboard.feed.playing import count_playing
from live import topics

KIND = "feed"
COUNT_SECONDS = 5


def snapshot(part: str) -> str | None:
    now = timezone.now()
    if part == "playing":
        count = cache.get_or_set("playing-now", lambda: count_playing(now), COUNT_SECONDS)
        return render_to_string("leaderboard/feed/feed.html#playing", {"count": count})
    if part == "latest":
        lines = highlights.latest(now)
        return mark_safe("".join(_render(line, get_language()) for line in lines))
    return None


# Most lines were there at the last read.
@lru_cache(maxsize=256)
def _render(line: highlights.Line, language: str) -> str:
    return topics.unindented(render_to_string("leaderboard/feed/feed.html#line", {"line": line}))
