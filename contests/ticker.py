"""Publishes what moves have changed, a few times a second and off the path of a click."""

import contextlib
import logging
import threading
import time
from concurrent.futures import ThreadPoolExecutor

from contests import news
from games import database
from games.models import Game

SECONDS_BETWEEN_ROUNDS = 0.2

logger = logging.getLogger(__name__)
_thread = ThreadPoolExecutor(1, "contest-news")
_lock = threading.Lock()
_changed_games: set[int] = set()


def note(game_id: int) -> None:
    """Have the contest of this game published in the next round. Call it after the commit."""
    with _lock:
        is_first = not _changed_games
        _changed_games.add(game_id)
    if is_first:
        with contextlib.suppress(RuntimeError):  # Python is exiting.
            _thread.submit(_round)


def topics_of(game_ids: list[int]) -> list[str]:
    games = Game.objects.filter(pk__in=game_ids)
    contests = set(games.values_list("racer__race__code", "attempt__board__day"))
    contests.discard((None, None))
    return [news.race_topic(code) if code else news.daily_topic(day) for code, day in contests]


def _round() -> None:
    began = time.monotonic()
    with _lock:
        game_ids = list(_changed_games)
        _changed_games.clear()
    try:
        for topic in topics_of(game_ids):
            news.publish(topic)
    except Exception:
        # Nothing is lost: `live` reads every watched topic again at intervals.
        logger.exception("A contest's progress was not published.")
        database.discard_connection()
    database.release_connection()
    time.sleep(max(SECONDS_BETWEEN_ROUNDS - (time.monotonic() - began), 0))
