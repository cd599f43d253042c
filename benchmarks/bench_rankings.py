"""How rankings, profiles, wins and the admin's lists slow down when the scores grow tenfold."""

import argparse
import os
import sys
import tempfile
from pathlib import Path

import django


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--quick", action="store_true", help="10,000 to 100,000 scores")
    scores = 10_000 if parser.parse_args().quick else 100_000
    with tempfile.TemporaryDirectory(prefix="sweeper-bench-") as folder:
        for name in [name for name in os.environ if name.startswith("SWEEPER_")]:
            del os.environ[name]
        os.environ.update(
            DJANGO_SETTINGS_MODULE="sweeper_site.settings",
            SWEEPER_DATA_DIR=folder,
            DATABASE_URL="",
            REDIS_URL="",
        )
        django.setup()
        from benchmarks.rankings_jobs import compare

        return 0 if compare(Path(folder), scores) else 1


if __name__ == "__main__":
    sys.exit(main())
