"""The feed's two live topics. The count has its own, so that it never resends the list."""

from datetime import datetime
from functools import lru_cache
from heapq import nlargest

from django.core.cache import cache
from django.template.loader import render_to_string
from django.utils import timezone
from django.utils.safestring import mark_safe
from django.utils.translation import get_language

from leaderboard.feed import highlights, winners
from leaderboard.feed.playing import count_playing
from live import topics

KIND = "feed"
COUNT_SECONDS = 5

Line = highlights.Line | winners.Line


def snapshot(part: str) -> str | None:
    now = timezone.now()
    if part == "playing":
        count = cache.get_or_set("playing-now", lambda: count_playing(now), COUNT_SECONDS)
        return render_to_string("leaderboard/feed/feed.html#playing", {"count": count})
    if part == "latest":
        return mark_safe("".join(_render(line, get_language()) for line in latest(now)))
    return None


def latest(now: datetime) -> list[Line]:
    lines: list[Line] = [*winners.latest(), *highlights.latest(now)]
    return nlargest(highlights.LINES, lines, key=lambda line: line.at)


# Most lines were there at the last read.
@lru_cache(maxsize=256)
def _render(line: Line, language: str) -> str:
    part = "winner" if isinstance(line, winners.Line) else "line"
    return topics.unindented(render_to_string(f"leaderboard/feed/feed.html#{part}", {"line": line}))
