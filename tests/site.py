"""The real site in a process of its own, for tests and benchmarks."""

import contextlib
import hashlib
import os
import shutil
import signal
import socket
import sqlite3
import subprocess
import sys
import tempfile
import time
import urllib.request
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
COMMAND = (sys.executable, "-m", "sweeper_site")


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


def copy_migrated_database(data_dir):
    """Give a folder with no SQLite database an empty one, migrated once for all runs."""
    target = Path(data_dir) / "sweeper.sqlite3"
    if target.exists():
        return
    # Besides the migrations, these decide what a new database holds.
    others = ("requirements.txt", "leaderboard/moderation/rights.py")
    patterns = (*(f"{'*/' * depth}migrations/*.py" for depth in (1, 2, 3)), *others)
    sources = sorted(path for pattern in patterns for path in ROOT.glob(pattern))
    digest = hashlib.sha256(b"".join(path.name.encode() + path.read_bytes() for path in sources))
    kept = ROOT / ".pytest_cache" / f"migrated-{digest.hexdigest()[:16]}.sqlite3"
    if not kept.exists():
        kept.parent.mkdir(exist_ok=True)
        with tempfile.TemporaryDirectory(dir=kept.parent) as folder:
            env = Site(folder, DATABASE_URL="", REDIS_URL="").env
            subprocess.run([*COMMAND, "migrate", "--verbosity=0"], cwd=ROOT, env=env, check=True)
            with contextlib.closing(sqlite3.connect(draft := Path(folder, target.name))) as db:
                db.execute("PRAGMA wal_checkpoint(TRUNCATE)")
            # Runs that start together each make one, and none sees half of another's.
            draft.replace(kept)
    target.parent.mkdir(parents=True, exist_ok=True)
    shutil.copy(kept, target)


class Site:
    """Serves `data_dir` on a free loopback port. Other keywords are environment variables.

    To save time, a new site of this checkout is given its tables, unless it is a `first_start`.
    """

    def __init__(self, data_dir, command=COMMAND, cwd=ROOT, first_start=False, **env):
        self.command, self.cwd, self.port = command, cwd, free_port()
        self.first_start = first_start
        self.url = f"http://127.0.0.1:{self.port}"
        Path(data_dir).mkdir(parents=True, exist_ok=True)
        self.log = Path(data_dir) / f"site-{self.port}.log"
        self.env = {**os.environ, "SWEEPER_DATA_DIR": str(data_dir), "PYTHONUNBUFFERED": "1"}
        self.env.pop("DJANGO_SETTINGS_MODULE", None)
        self.env.pop("DJANGO_ALLOW_ASYNC_UNSAFE", None)
        self.env |= env

    def start(self):
        if self.cwd == ROOT and not (self.first_start or self.env.get("DATABASE_URL")):
            copy_migrated_database(self.env["SWEEPER_DATA_DIR"])
        with self.log.open("a") as log:
            self.process = subprocess.Popen(
                [*self.command, "--bind", f"127.0.0.1:{self.port}"],
                cwd=self.cwd,
                env=self.env,
                stdout=log,
                stderr=log,
                start_new_session=True,
            )
        deadline = time.monotonic() + 120
        while time.monotonic() < deadline and self.process.poll() is None:
            try:
                urllib.request.urlopen(f"{self.url}/healthz", timeout=5).close()
            except OSError:
                time.sleep(0.05)
            else:
                return self
        self.kill()
        raise AssertionError(f"The site did not start:\n{self.log.read_text()[-2000:]}")

    def kill(self):
        """kill -9 the site and all that it started."""
        with contextlib.suppress(ProcessLookupError):
            os.killpg(self.process.pid, signal.SIGKILL)
        self.process.wait()

    __enter__ = start

    def __exit__(self, *_):
        self.kill()
