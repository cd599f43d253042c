"""Runs one script on an earlier commit's source and on this one, in turns.

For each line that it reads, the script prints a line of JSON: the CPU milliseconds of its jobs.
"""

import contextlib
import json
import os
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path
from statistics import median

from tests.site import ROOT

# Release 1.1.0.
RELEASE = "3982448"
WARM_UP = 5


@contextlib.contextmanager
def source_at(commit: str) -> Iterator[Path]:
    archive = subprocess.run(["git", "archive", commit], cwd=ROOT, capture_output=True)
    if archive.returncode:
        sys.exit(f"This copy's Git history has no commit {commit}.")
    with tempfile.TemporaryDirectory(prefix="sweeper-source-") as folder:
        subprocess.run(["tar", "-x"], cwd=folder, input=archive.stdout, check=True)
        yield Path(folder)


def compare(script: Path, commit: str, turns: int) -> Iterator[tuple[str, str, float]]:
    """Each job's name, a line on its median cost, and that cost over the commit's."""
    with contextlib.ExitStack() as running:
        folder = Path(running.enter_context(tempfile.TemporaryDirectory(prefix="sweeper-bench-")))
        earlier = running.enter_context(source_at(commit))
        sides = [
            running.enter_context(_start(script, source, folder / name))
            for name, source in {"before": earlier, "now": ROOT}.items()
        ]
        costs = [[_take_turn(side) for side in sides] for _ in range(WARM_UP + turns)][WARM_UP:]
    for job in costs[0][0]:
        before, now = (median(turn[side][job] for turn in costs) for side in (0, 1))
        yield job, f"{job}: {now:.2f} ms of CPU, over {before:.2f} at {commit}", now / before


def _start(script: Path, source: Path, data: Path) -> subprocess.Popen[str]:
    kept = {name: value for name, value in os.environ.items() if not name.startswith("SWEEPER_")}
    environment = kept | {
        "DJANGO_SETTINGS_MODULE": "sweeper_site.settings",
        "PYTHONPATH": str(source),
        "SWEEPER_DATA_DIR": str(data),
        "DATABASE_URL": "",
        "REDIS_URL": "",
    }
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    return subprocess.Popen([sys.executable, script], cwd=source, env=environment, **pipes)


def _take_turn(side: subprocess.Popen[str]) -> dict[str, float]:
    print(file=side.stdin, flush=True)
    return json.loads(side.stdout.readline())
