import json
import urllib.error
import urllib.request
from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.hosting.installation import Installation
from tests.stack.servers import Postgres


def health(site):
    try:
        response = urllib.request.urlopen(f"{site.url}/healthz", timeout=30)
    except urllib.error.HTTPError as error:
        response = error
    with response:
        return response.status, json.load(response)


@pytest.mark.django_db
def test_a_load_balancer_may_ask_by_any_address(configure, client, django_assert_num_queries):
    configure(SWEEPER_PUBLIC_URL="https://sweeper.example.org", SWEEPER_MEMBERS_ONLY=1)
    with django_assert_num_queries(1):
        response = client.get("/healthz", headers={"Host": "10.0.0.7:8000"})
    assert (response.status_code, response.json()) == (200, {"database": "ok", "redis": "unused"})
    assert "no-store" in response["Cache-Control"]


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
