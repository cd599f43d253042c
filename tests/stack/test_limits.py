"""A site's processes count a limit together, in Redis."""

import contextlib
import os
import subprocess
import sys

from accounts import limits

ASK = """
from accounts import limits
print(limits.NEW_GUESTS.has_room("a school"), flush=True)
input()
print(sum(limits.NEW_GUESTS.spend("a school") for _ in range(150)))
"""


def test_processes_that_count_at_once_let_no_more_through_than_the_limit(redis, tmp_path):
    env = os.environ | {
        "DJANGO_SETTINGS_MODULE": "sweeper_site.settings",
        "SWEEPER_DATA_DIR": str(tmp_path),
        "SECRET_KEY": "one site",
        "REDIS_URL": redis.url,
    }
    options = {"env": env, "stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    with contextlib.ExitStack() as running:
        command = [sys.executable, "-c", ASK]
        processes = [running.enter_context(subprocess.Popen(command, **options)) for _ in range(3)]
        assert [process.stdout.readline() for process in processes] == ["True\n"] * 3
        for process in processes:
            print(file=process.stdin, flush=True)
        assert sum(int(process.stdout.read()) for process in processes) == limits.NEW_GUESTS.most
