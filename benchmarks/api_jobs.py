"""The API's pages that bench_api times. A last page is found as a client would, by `next`."""

from collections.abc import Iterator

from django.core.cache import cache
from django.test import Client

from benchmarks.rankings_jobs import FLAT, Job, page

ROWS = 25


def pages() -> Iterator[Job]:
    yield _job("The first page", "/api/v1/rankings")
    for query in ("by=time", "by=efficiency", "level=overall", "period=week"):
        yield _job(f"The last page: {query}", _last_page(f"/api/v1/rankings?{query}"))
    yield _job("A player", "/api/v1/players/p50")
    yield _job("A player's games", "/api/v1/players/p50/games")


def _job(name: str, address: str) -> Job:
    prepare = page(address)
    # Emptying the cache lifts the rate limit.
    return Job(name, FLAT, lambda: cache.clear() or prepare())


def _last_page(address: str) -> str:
    """The last full one, so that both sites' have as many rows."""
    client, address = Client(headers={"host": "localhost"}), f"{address}&limit={ROWS}"
    last = address
    while address:
        cache.clear()
        answer = client.get(address).json()
        last = address if len(answer["results"]) == ROWS else last
        address = answer["next"]
    return last
