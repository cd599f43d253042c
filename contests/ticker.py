"""Publishes what moves have changed, a few times a second and off the path of a click."""

import contextlib
import logging
import threading
import time
from concurrent.futures import ThreadPoolExecutor

from contests import news
from contests.models import Attempt, Race
from games import database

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
    races = Race.objects.filter(racers__game__in=game_ids).values_list("code", flat=True)
    days = Attempt.objects.filter(game__in=game_ids).values_list("board__day", flat=True)
    return [*map(news.race_topic, set(races)), *map(news.daily_topic, set(days))]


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
