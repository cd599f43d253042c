"""How long a first scripts/run takes until the site answers, over the same for release 1.1.0.

Each turn has a fresh copy of the committed source, and pip has no cache.
"""

import argparse
import sys
import time
from statistics import median

from benchmarks.play.rig import report
from benchmarks.turns import RELEASE, source_at
from tests.site import Site

LIMIT = 1.3


def seconds_to_serve(commit: str) -> float:
    unset = dict.fromkeys(("DATABASE_URL", "REDIS_URL", "PYTHONDONTWRITEBYTECODE"), "")
    with source_at(commit) as source:
        site = Site(source / "data", ("scripts/run",), source, PIP_NO_CACHE_DIR="1", **unset)
        began = time.monotonic()
        with site:
            return time.monotonic() - began


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--quick", action="store_true", help="one turn in place of three")
    turns = range(1 if parser.parse_args().quick else 3)
    times = [(seconds_to_serve(RELEASE), seconds_to_serve("HEAD")) for _ in turns]
    before, now = map(median, zip(*times, strict=True))
    line = f"A first run: {now:.0f} s, over {before:.0f} at {RELEASE}"
    return 0 if report(line, now / before, most=LIMIT) else 1


if __name__ == "__main__":
    sys.exit(main())
