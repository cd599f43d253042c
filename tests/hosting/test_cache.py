import signal
import time

import pytest
from django.core.cache import cache
from redis import Redis

from sweeper_site import cache as forgiving
from sweeper_site.operations.health import redis_state


@pytest.fixture
def shared(configure, redis, monkeypatch):
    """What is really in Redis."""
    monkeypatch.setattr(forgiving, "SECONDS_BETWEEN_TRIES", 0.05)
    configure(REDIS_URL=redis.url)
    with Redis.from_url(redis.url) as client:
        yield client


def use_the_cache():
    assert cache.get("count", "absent") == "absent"
    assert cache.add("count", 1, 60)
    assert not cache.add("count", 5, 60)
    assert cache.incr("count") == 2
    cache.set("count", [3], timeout=60)
    assert cache.touch("count", 30)
    assert cache.get("count") == [3]
    assert cache.delete("count")


def wait_until_redis_is_used():
    deadline = time.monotonic() + 30
    while redis_state() != "ok":
        assert time.monotonic() < deadline
        time.sleep(0.02)


def test_entries_are_in_redis_with_their_lifetime(shared):
    use_the_cache()
    cache.set("count", 7, 60)
    assert shared.get("sweeper:1:count") == b"7"
    assert 0 < shared.ttl("sweeper:1:count") <= 60


def test_a_password_may_have_punctuation(shared, redis):
    shared.config_set("requirepass", "a,b;c@d")
    with_password = redis.url.replace("//", "//:a,b;c%40d@")
    assert forgiving.ForgivingRedisCache(with_password, {}).reaches_redis()


def test_all_requests_share_one_pool_of_connections(shared, redis):
    opened = shared.info()["total_connections_received"]
    for _ in range(5):
        forgiving.ForgivingRedisCache(redis.url, {}).get("count")
    assert shared.info()["total_connections_received"] <= opened + 1


def test_it_works_while_redis_is_down_and_returns_to_it(shared, redis, caplog):
    use_the_cache()
    redis.stop()
    use_the_cache()
    assert redis_state() == "down"
    assert caplog.text.count("Redis does not answer") == 1
    redis.start()
    wait_until_redis_is_used()
    cache.set("count", 8)
    assert shared.get("sweeper:1:count") == b"8"


def test_it_works_while_redis_hangs(shared, redis):
    use_the_cache()
    redis.process.send_signal(signal.SIGSTOP)
    try:
        use_the_cache()
        assert redis_state() == "down"
    finally:
        redis.process.send_signal(signal.SIGCONT)
    wait_until_redis_is_used()


def test_it_works_while_redis_refuses_writes(shared):
    shared.config_set("maxmemory", 1)
    use_the_cache()
    shared.config_set("maxmemory", 0)
    wait_until_redis_is_used()
