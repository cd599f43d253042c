"""What recording a win costs, over its cost at an earlier commit. The two take turns."""

import argparse
import contextlib
import json
import os
import subprocess
import sys
import tempfile
from pathlib import Path
from statistics import median

from benchmarks.play.rig import report
from tests.site import ROOT

# The last commit that ranked by time alone and had no feed.
BEFORE = "6bbcc6a"
WINNER = Path(__file__).with_name("winner.py")
WARM_UP = 5


def start_winner(source: Path, data: Path) -> subprocess.Popen[str]:
    kept = {name: value for name, value in os.environ.items() if not name.startswith("SWEEPER_")}
    environment = kept | {
        "DJANGO_SETTINGS_MODULE": "sweeper_site.settings",
        "PYTHONPATH": str(source),
        "SWEEPER_DATA_DIR": str(data),
        "DATABASE_URL": "",
        "REDIS_URL": "",
    }
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    return subprocess.Popen([sys.executable, WINNER], cwd=source, env=environment, **pipes)


def take_turn(winner: subprocess.Popen[str]) -> dict[str, float]:
    print(file=winner.stdin, flush=True)
    return json.loads(winner.stdout.readline())


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--quick", action="store_true", help="fewer wins")
    parser.add_argument("--against", default=BEFORE, metavar="COMMIT", help=f"{BEFORE} if left out")
    options = parser.parse_args()
    archive = subprocess.run(["git", "archive", options.against], cwd=ROOT, capture_output=True)
    if archive.returncode:
        parser.error(f"This copy's Git history has no commit {options.against}.")
    with contextlib.ExitStack() as running:
        folder = Path(running.enter_context(tempfile.TemporaryDirectory(prefix="sweeper-bench-")))
        (earlier := folder / "source").mkdir()
        subprocess.run(["tar", "-x"], cwd=earlier, input=archive.stdout, check=True)
        winners = [
            running.enter_context(start_winner(source, folder / name))
            for name, source in {"before": earlier, "now": ROOT}.items()
        ]
        count = WARM_UP + (15 if options.quick else 100)
        turns = [[take_turn(winner) for winner in winners] for _ in range(count)][WARM_UP:]
    results = []
    for kind in turns[0][0]:
        before, now = (median(turn[side][kind] for turn in turns) for side in (0, 1))
        name = f"{kind}: {now:.2f} ms of CPU, over {before:.2f} at {options.against}"
        results.append(report(name, now / before, most=1.5))
    return 0 if all(results) else 1


if __name__ == "__main__":
    sys.exit(main())
