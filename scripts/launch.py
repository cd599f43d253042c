"""What scripts/run, scripts/test and scripts/bench do: keep .venv at the pinned versions, and
run in it. Only the standard library is used, in syntax that Python 3.6 can read."""

import os
import shutil
import signal
import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path

if sys.version_info < (3, 11):  # noqa: UP036
    sys.exit(
        f"Sweeper needs Python 3.11 or later, and this is {sys.version.split()[0]}:"
        " install a newer one, then run it as in `python3.11 scripts/run`."
    )

ROOT = Path(__file__).resolve().parent.parent
VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
# Lists the pins that were installed. It is absent while pip works, so a .venv without it is
# half made.
RECEIPT = VENV / "installed-pins.txt"
# A site on SQLite goes without these, so that none of them can keep it from being installed.
DRIVERS = {"DATABASE_URL": ("psycopg",), "REDIS_URL": ("redis==", "channels-redis==")}


def run() -> None:
    pins = _read_pins("requirements.txt")
    for variable, drivers in DRIVERS.items():
        if not os.environ.get(variable, "").strip():
            pins = {pin for pin in pins if not pin.startswith(drivers)}
    # Python compiles what it imports. pip would compile everything, which is a third of the wait.
    python = _prepare(pins, "--no-compile")
    os.environ["SWEEPER_PROGRAM"] = ("python " if os.name == "nt" else "") + sys.argv[0]
    # The working folder stays the user's, so that a path in the arguments means what they think.
    os.environ["PYTHONPATH"] = str(ROOT)
    _become(python, "-P", "-m", "sweeper_site", *sys.argv[1:])


def develop(*arguments: str) -> None:
    python = _prepare(_read_pins("requirements.txt") | _read_pins("scripts/requirements-dev.txt"))
    os.chdir(ROOT)
    _become(python, *arguments, *sys.argv[1:])


def _become(*command: str) -> None:
    if os.name == "nt":
        # Windows has no exec. Ctrl-C reaches the child too, which decides when both end.
        signal.signal(signal.SIGINT, lambda *_: None)
        sys.exit(subprocess.call(command))
    os.execv(command[0], command)


def _read_pins(name: str) -> set[str]:
    lines = (ROOT / name).read_text().splitlines()
    return {line for line in lines if line.strip() and not line.startswith("#")}


def _prepare(pins: set[str], *pip_options: str) -> str:
    """Give the path of a Python that has these packages."""
    try:
        if not pins <= _installed():
            # An empty transaction is a lock that works everywhere, and ends with its process.
            with closing(sqlite3.connect(ROOT / ".venv.lock", timeout=3600)) as lock:
                lock.execute("BEGIN EXCLUSIVE")
                _install(pins, *pip_options)
    except (OSError, sqlite3.Error) as error:
        sys.exit(f"Cannot set up {VENV} ({error}): use a folder that you can write to.")
    except KeyboardInterrupt:
        sys.exit(130)
    return str(PYTHON)


def _installed() -> set[str]:
    # A system upgrade can take away the Python that .venv was made from, or change its version.
    probe = "import importlib.util, sys; sys.exit(not importlib.util.find_spec('django'))"
    try:
        pins = set(RECEIPT.read_text().splitlines())
        works = subprocess.call([PYTHON, "-I", "-c", probe], stderr=subprocess.DEVNULL) == 0
    except OSError:
        return set()
    return pins if works else set()


def _install(pins: set[str], *pip_options: str) -> None:
    installed = _installed()
    if pins <= installed:
        return
    # A link leads to an environment that its owner manages, which is not ours to delete.
    if not installed and not VENV.is_symlink():
        _create()
    print("Installing the pinned requirements into .venv ...", file=sys.stderr, flush=True)
    RECEIPT.unlink(missing_ok=True)
    options = ["--quiet", "--disable-pip-version-check", *pip_options, *sorted(pins)]
    pip = subprocess.run([PYTHON, "-I", "-m", "pip", "install", *options], capture_output=True)
    status = pip.returncode
    names = {pin.partition("==")[0] for pin in pins}
    kept = {pin for pin in installed if pin in pins or pin.partition("==")[0] not in names}
    # A negative status is a signal, which may have caught pip between two files.
    if status >= 0:
        RECEIPT.write_text("\n".join(sorted(kept if status else kept | pins)))
    if status:
        sys.stderr.write((pip.stdout + pip.stderr).decode(errors="replace"))
        sys.exit("pip could not install the requirements: see why above, then run this again.")


def _create() -> None:
    if VENV.exists():
        shutil.rmtree(VENV)
    # Inside a .venv that was activated, sys.executable has just been deleted.
    python = getattr(sys, "_base_executable", sys.executable)
    made = subprocess.run([python, "-m", "venv", VENV], capture_output=True, text=True)
    if made.returncode == 0:
        return
    shutil.rmtree(VENV, ignore_errors=True)
    said = (made.stdout + made.stderr).strip()
    if "No module named" in said or "ensurepip is not" in said:
        package = f"python3.{sys.version_info.minor}-venv"
        sys.exit(f"This Python has no venv module: on Debian or Ubuntu, apt install {package}")
    sys.exit(f"Cannot make {VENV}: {' '.join(said.split())}")
