"""How rankings, the feed, searches, wins and the migration slow down when scores grow tenfold."""

import argparse
import contextlib
import os
import sys
import tempfile
from collections.abc import Iterator

import django

from tests.stack.servers import Postgres


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--quick", action="store_true", help="10,000 to 100,000 scores")
    parser.add_argument("--postgresql", action="store_true", help="on a throwaway PostgreSQL")
    options = parser.parse_args()
    with two_databases(options.postgresql) as databases:
        from benchmarks.rankings_jobs import compare

        return 0 if compare(databases, 10_000 if options.quick else 100_000) else 1


@contextlib.contextmanager
def two_databases(on_postgresql: bool) -> Iterator[list[str]]:
    """Set Django up, and give the names of two empty ones."""
    with contextlib.ExitStack() as running:
        folder = running.enter_context(tempfile.TemporaryDirectory(prefix="sweeper-bench-"))
        if on_postgresql:
            postgres = running.enter_context(Postgres())
            url, databases = postgres.url, [postgres.new_database() for _ in range(2)]
            databases = [each.rpartition("/")[2] for each in databases]
        else:
            url, databases = "", [f"{folder}/{size}.sqlite3" for size in ("small", "large")]
        for name in [name for name in os.environ if name.startswith("SWEEPER_")]:
            del os.environ[name]
        os.environ.update(
            DJANGO_SETTINGS_MODULE="sweeper_site.settings",
            SWEEPER_DATA_DIR=folder,
            DATABASE_URL=url,
            REDIS_URL="",
        )
        django.setup()
        yield databases


if __name__ == "__main__":
    sys.exit(main())
