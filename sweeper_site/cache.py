"""A cache on Redis that carries on in this process's memory while Redis is down or hung."""

import functools
import logging
import threading
import time
from typing import Any

from django.core.cache.backends.base import BaseCache
from django.core.cache.backends.locmem import LocMemCache
from django.core.cache.backends.redis import RedisCache
from redis import RedisError

SECONDS_TO_ANSWER = 0.5
SECONDS_BETWEEN_TRIES = 5

logger = logging.getLogger(__name__)


class _Link:
    """One for each process. Django makes a cache for each request, and so would connect anew."""

    def __init__(self, url: str) -> None:
        waits = {"socket_timeout": SECONDS_TO_ANSWER, "socket_connect_timeout": SECONDS_TO_ANSWER}
        # A list, because Django would split a string at a comma in its password.
        self.redis = RedisCache([url], {"KEY_FUNCTION": _as_given, "OPTIONS": waits})
        self.is_up = True
        self._lock = threading.Lock()

    def lose(self, error: Exception) -> None:
        with self._lock:
            if not self.is_up:
                return
            self.is_up = False
        logger.warning("Redis does not answer; each process keeps its own limits: %s", error)
        # A thread does the asking, so that no player waits for a hung Redis a second time.
        threading.Thread(target=self._wait_for_redis, name="redis-watch", daemon=True).start()

    def _wait_for_redis(self) -> None:
        while not self.is_up:
            time.sleep(SECONDS_BETWEEN_TRIES)
            try:
                self.redis.set("sweeper:watch", 1, 1)
            except (RedisError, OSError):
                continue
            logger.info("Redis answers again.")
            self.is_up = True


_link = functools.cache(_Link)


def _as_given(key: str, prefix: str, version: int) -> str:
    return key


def _forward(operation: str) -> Any:
    def method(self: "ForgivingRedisCache", key: str, *args: Any, **kwargs: Any) -> Any:
        key = self.make_key(key, kwargs.pop("version", None))
        if self.link.is_up:
            try:
                return getattr(self.link.redis, operation)(key, *args, **kwargs)
            except (RedisError, OSError) as error:
                self.link.lose(error)
        return getattr(self.memory, operation)(key, *args, **kwargs)

    return method


class ForgivingRedisCache(BaseCache):
    def __init__(self, url: str, params: dict[str, Any]) -> None:
        super().__init__(params)
        self.link = _link(url)
        self.memory = LocMemCache("while-redis-is-down", params)

    add = _forward("add")
    get = _forward("get")
    set = _forward("set")
    touch = _forward("touch")
    incr = _forward("incr")
    delete = _forward("delete")

    def clear(self) -> None:
        self.memory.clear()
        self.link.redis.clear()

    def reaches_redis(self) -> bool:
        self.set("health", 1, 1)
        return self.link.is_up
