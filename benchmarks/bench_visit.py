"""What the landing page and a long profile cost, over their cost in release 1.1.0."""

import argparse
import sys
from pathlib import Path

from benchmarks.play.rig import report
from benchmarks.turns import RELEASE, compare
from benchmarks.visitor import LANDING, PROFILE, RACER

VISITOR = Path(__file__).with_name("visitor.py")
# A racer's profile has sections that the release did not show.
LIMITS = {LANDING: 0.4, PROFILE: 0.6, RACER: None}


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--quick", action="store_true", help="fewer visits")
    costs = compare(VISITOR, RELEASE, 20 if parser.parse_args().quick else 100)
    results = [report(line, ratio, most=LIMITS[job]) for job, line, ratio in costs]
    return 0 if all(results) else 1


if __name__ == "__main__":
    sys.exit(main())
