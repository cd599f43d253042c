"""Lint, types and tests, side by side. --quick leaves out the slow ones; other arguments go to
pytest, which then runs alone."""

import os
import shutil
import subprocess
import sys
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor, as_completed
from pathlib import Path
from typing import NamedTuple
from xml.etree import ElementTree

APPS = ["accounts", "contests", "games", "leaderboard", "live", "sweeper_site"]
NPM = ["npm", "--prefix=scripts/javascript"]
PYTEST = [sys.executable, "-m", "pytest"]
SECONDS_FOR_A_CHECK = 60 * 60
# A check that is skipped without a program, and what to install for it.
NEEDS = {"browser code": ("npm", "Node.js 20 or later"), "translations": ("xgettext", "gettext")}

Command = list[str]


class Result(NamedTuple):
    name: str
    passed: bool
    output: str
    skipped: list[str]
    seconds: float = 0


def tool(name: str, *arguments: str) -> Command:
    return [str(Path(sys.executable).with_name(name)), *arguments]


def checks(quick: bool = False) -> dict[str, list[Command]]:
    """The slowest come first, so that the cores finish together."""
    templates = sorted(str(path) for path in Path("templates").rglob("*.html"))
    # Playwright keeps an event loop running, which would break other tests in its process.
    apart = ["tests/browser", "tests/stack", "tests/hosting"]
    django = [sys.executable, "manage.py"]
    slow = {
        **{folder: [[*PYTEST, folder]] for folder in apart},
        "tests on PostgreSQL": [[*PYTEST, "--postgresql", *APPS, "tests/hosting"]],
        "pins": [[sys.executable, "scripts/pins.py"]],
        "wheels": [[sys.executable, "scripts/wheels.py"]],
    }
    return ({} if quick else slow) | {
        "tests on SQLite": [[*PYTEST, *(f"--ignore={folder}" for folder in apart)]],
        "mypy": [tool("mypy")],
        "browser code": [[*NPM, "ci", "--no-audit", "--no-fund"], [*NPM, "run", "check"]],
        "ruff": [tool("ruff", "check"), tool("ruff", "format", "--check")],
        "djade": [tool("djade", "--check", *templates)],
        "translations": [[sys.executable, "scripts/translations.py", "--check"]],
        "imports": [tool("lint-imports")],
        "migrations": [
            [*django, "makemigrations", "--check", "--dry-run", "--settings=tests.settings"]
        ],
    }


def run_check(name: str, commands: list[Command]) -> Result:
    if name in NEEDS:
        program, package = NEEDS[name]
        if not shutil.which(program):
            return Result(name, True, "", [f"Install {package} to check the {name}."])
    started = time.monotonic()
    with tempfile.TemporaryDirectory() as folder:
        log, report = Path(folder, "log"), Path(folder, "report.xml")
        passed = all(_succeeds(command, log, report) for command in commands)
        output = log.read_text(errors="replace")
        return Result(name, passed, output, _skipped(report), time.monotonic() - started)


def _succeeds(command: Command, log: Path, report: Path) -> bool:
    program, *arguments = command
    if command[: len(PYTEST)] == PYTEST:
        arguments += ["--tb=short", f"--junitxml={report}"]
    # A file rather than a pipe, which a server that a failed test left behind would hold open.
    with log.open("a") as output:
        try:
            return not subprocess.call(
                [shutil.which(program) or program, *arguments],
                stdin=subprocess.DEVNULL,
                stdout=output,
                stderr=output,
                timeout=SECONDS_FOR_A_CHECK,
            )
        except (OSError, subprocess.TimeoutExpired) as error:
            print(error, file=output)
            return False


def _skipped(report: Path) -> list[str]:
    skips = ElementTree.parse(report).iter("skipped") if report.exists() else []
    return sorted({skip.get("message", "") for skip in skips})


def run_all(chosen: dict[str, list[Command]]) -> int:
    results = []
    with ThreadPoolExecutor(min(os.cpu_count() or 1, 4)) as pool:
        for future in as_completed([pool.submit(run_check, *check) for check in chosen.items()]):
            results.append(result := future.result())
            last_line = result.output.strip().rpartition("\n")[2].strip("= ")
            verdict = "FAILED" if not result.passed else "SKIPS" if result.skipped else "ok"
            print(f"{verdict:6} {result.name} ({result.seconds:.0f} s): {last_line}", flush=True)
            if not result.passed:
                print(result.output, flush=True)
    for result in results:
        for reason in result.skipped:
            print(f"!!! SKIPPED in {result.name}: {reason}")
    in_ci = bool(os.environ.get("CI"))
    failed = [r.name for r in results if not r.passed or (r.skipped and in_ci)]
    print(f"Failed: {', '.join(failed)}" if failed else "Nothing failed.")
    return bool(failed)


if __name__ == "__main__":
    if sys.argv[1:] in ([], ["--quick"]):
        sys.exit(run_all(checks(quick="--quick" in sys.argv)))
    sys.exit(subprocess.call([*PYTEST, *sys.argv[1:]]))
