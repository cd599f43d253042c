"""How many players one process holds, beside the last release. The two take turns.

Each side runs its own `load players`, because the bots speak their own release's messages.
"""

import argparse
import re
import subprocess
import sys
from collections import defaultdict
from statistics import median

from benchmarks.turns import RELEASE, source_at
from tests.site import ROOT

LEAST_HELD, MOST_P99, COMPARED_AT = 1.25, 0.5, 250
_RESULT = re.compile(r"^(\d+) players, .* p99 ([\d.]+) ms .*: (held|NOT held)$", re.MULTILINE)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--against", default=RELEASE, metavar="COMMIT")
    parser.add_argument("--players", type=int, nargs="+", default=[150, 200, 300, 350, 400])
    parser.add_argument("--seconds", default="8", help="the length of each measurement")
    parser.add_argument("--turns", type=int, default=3)
    options = parser.parse_args()
    counts = sorted({*options.players, COMPARED_AT})
    command = [sys.executable, "-m", "benchmarks.bench_load", "players"]
    command += ["--seconds", options.seconds, "--players", *map(str, counts)]
    times, holds = defaultdict(list), defaultdict(int)
    with source_at(options.against) as earlier:
        sides = {options.against: earlier, "now": ROOT}
        for _ in range(options.turns):
            for side, source in sides.items():
                said = subprocess.run(command, cwd=source, stdout=subprocess.PIPE, text=True).stdout
                if len(results := _RESULT.findall(said)) != len(counts):
                    sys.exit(f"A run of {side} broke off:\n{said}")
                for count, p99, verdict in results:
                    times[side, int(count)].append(float(p99))
                    holds[side, int(count)] += verdict == "held"
    for side, count in times:
        p99s = ", ".join(f"{each:.0f}" for each in times[side, count])
        print(f"{side}, {count} players: p99 {p99s} ms; {holds[side, count]} held")
    before, now = (
        max((count for count in counts if holds[side, count] > options.turns / 2), default=0)
        for side in sides
    )
    print(f"Held in most turns: {now}, against {before} (at least {LEAST_HELD} ×)")
    pairs = zip(*(times[side, COMPARED_AT] for side in sides), strict=True)
    ratio = median(new / old for old, new in pairs)
    print(f"p99 with {COMPARED_AT} players: {ratio:.2f} × (at most {MOST_P99})")
    return not (now >= LEAST_HELD * before and now > 0 and ratio <= MOST_P99)


if __name__ == "__main__":
    sys.exit(main())
