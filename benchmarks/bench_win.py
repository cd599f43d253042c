"""What recording a win costs, over its cost in release 1.1.0. The two take turns."""

import argparse
import sys
from pathlib import Path

from benchmarks.play.rig import report
from benchmarks.turns import RELEASE, compare
from benchmarks.winner import LONGEST

WINNER = Path(__file__).with_name("winner.py")


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--quick", action="store_true", help="fewer wins")
    parser.add_argument("--against", default=RELEASE, metavar="COMMIT", help="1.1.0 if left out")
    options = parser.parse_args()
    costs = compare(WINNER, options.against, 15 if options.quick else 100)
    results = [
        report(line, ratio, most=0.6 if job == LONGEST else 1.5) for job, line, ratio in costs
    ]
    return 0 if all(results) else 1


if __name__ == "__main__":
    sys.exit(main())
