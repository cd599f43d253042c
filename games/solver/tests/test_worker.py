import os
import signal
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from games.solver.tests import jobs
from games.solver.worker import Crashed, TimedOut, Worker
from tests.site import ROOT

# Stands in for the server. Its workers share its standard error, which closes when all have ended.
SERVER = """
import os, sys, time
from games.solver.tests import jobs
from games.solver.worker import Worker
idle, busy = Worker(), Worker()
for worker in (idle, busy):
    worker.call(os.getpid, (), time.monotonic() + 30)
busy.call(jobs.announce_and_hold_the_interpreter, (sys.argv[1],), time.monotonic() + 1)
"""


@pytest.fixture
def worker():
    yield (worker := Worker())
    worker.stop()


def call(worker, job, *arguments, seconds=30):
    return worker.call(job, arguments, time.monotonic() + seconds)


def test_one_other_process_serves_call_after_call(worker):
    assert call(worker, os.getpid) == call(worker, os.getpid) != os.getpid()


def test_what_a_job_prints_does_not_spoil_its_answer(worker):
    assert call(worker, os.write, 1, b"noise") == 5


def test_a_worker_killed_in_mid_call_is_replaced(worker, tmp_path):
    with ThreadPoolExecutor() as threads:
        answer = threads.submit(call, worker, jobs.announce_and_sleep, tmp_path / "pid", 60)
        os.kill(pid := jobs.announced_pid(tmp_path / "pid"), signal.SIGTERM)
        with pytest.raises(Crashed):
            answer.result()
    assert call(worker, os.getpid) != pid


def test_a_worker_killed_while_idle_costs_nothing(worker):
    pid = call(worker, os.getpid)
    worker.process.kill()
    worker.process.wait()
    assert call(worker, os.getpid) != pid


def test_a_hung_call_is_stopped(worker, tmp_path):
    call(worker, os.getpid)
    hung = worker.process
    with pytest.raises(TimedOut):
        call(worker, jobs.announce_and_hold_the_interpreter, tmp_path / "pid", seconds=0.2)
    assert hung.poll() is not None
    assert call(worker, abs, -1) == 1


def test_a_panic_in_the_library_is_survived_and_leaves_no_file(worker, tmp_path, monkeypatch):
    monkeypatch.setenv("TMPDIR", str(tmp_path))
    with pytest.raises(Crashed):
        call(worker, jobs.panic)
    assert list(tmp_path.iterdir()) == []
    assert not (ROOT / "crash.log").exists()
    assert not Path("crash.log").exists()
    assert call(worker, abs, -1) == 1


def test_idle_and_hung_workers_end_after_the_server_is_killed(tmp_path):
    (scratch := tmp_path / "scratch").mkdir()
    server = subprocess.Popen(
        [sys.executable, "-c", SERVER, tmp_path / "pid"],
        cwd=ROOT,
        env=os.environ | {"TMPDIR": str(scratch)},
        stderr=subprocess.PIPE,
    )
    jobs.announced_pid(tmp_path / "pid")
    server.kill()
    assert server.communicate(timeout=30) == (None, b"")
    assert list(scratch.iterdir()) == []
