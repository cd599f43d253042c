"""What scripts/run, scripts/test and scripts/bench do. They need only the standard library."""

import os
import signal
import subprocess
import sys
from typing import NoReturn

from virtual_environment import ROOT, prepare


def run() -> NoReturn:
    python = prepare("requirements.txt")
    os.environ["SWEEPER_PROGRAM"] = ("python " if os.name == "nt" else "") + sys.argv[0]
    # The working folder stays the user's, so that a path in the arguments means what they think.
    os.environ["PYTHONPATH"] = str(ROOT)
    _become(python, "-P", "-m", "sweeper_site", *sys.argv[1:])


def test() -> NoReturn:
    _develop("scripts/checks.py")


def bench() -> NoReturn:
    _develop("-m", "benchmarks")


def _develop(*arguments: str) -> NoReturn:
    python = prepare("requirements.txt", "requirements-dev.txt")
    os.chdir(ROOT)
    _become(python, *arguments, *sys.argv[1:])


def _become(*command: str) -> NoReturn:
    if os.name == "nt":
        # Windows has no exec. Ctrl-C reaches the child too, which decides when both end.
        signal.signal(signal.SIGINT, lambda *_: None)
        sys.exit(subprocess.call(command))
    os.execv(command[0], command)
