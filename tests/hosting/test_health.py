import json
import urllib.error
import urllib.request
from concurrent.futures import ThreadPoolExecutor

from tests.hosting.installation import Installation
from tests.stack.servers import Postgres


def health(site):
    try:
        response = urllib.request.urlopen(f"{site.url}/healthz", timeout=30)
    except urllib.error.HTTPError as error:
        response = error
    with response:
        return response.status, json.load(response)


def test_it_fails_without_the_database_but_only_reports_redis(tmp_path, redis):
    with Postgres() as postgres:
        installation = Installation(tmp_path, DATABASE_URL=postgres.url, REDIS_URL=redis.url)
        with installation.site() as site:
            # Fill the pool, so that a restart leaves many dead connections in it.
            with ThreadPoolExecutor(12) as visitors:
                for answer in visitors.map(health, [site] * 48):
                    assert answer == (200, {"database": "ok", "redis": "ok"})
            postgres.stop()
            postgres.start()
            redis.stop()
            assert health(site) == (200, {"database": "ok", "redis": "down"})
            postgres.stop()
            assert health(site) == (503, {"database": "down", "redis": "down"})
            postgres.start()
            assert health(site)[0] == 200
