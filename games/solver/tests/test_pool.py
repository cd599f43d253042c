import asyncio
import os
import threading
import time

import pytest
from asgiref.sync import async_to_sync

from games.solver.pool import LEAST_SECONDS, Busy, Pool
from games.solver.tests import jobs


def pool_of(workers=1, most=9, most_each=9):
    return Pool("tests", workers, most, most_each, seconds=30)


def ask(pool, asker, *call, seconds=30):
    return asyncio.ensure_future(pool.call(asker, time.monotonic() + seconds, *call))


def test_a_full_queue_refuses_until_there_is_room():
    pool = pool_of(most=2, most_each=2)
    with pool.admit("ada"):
        with pool.admit("bea"), pytest.raises(Busy), pool.admit("cy"):
            pass
        with pool.admit("cy"):
            pass


def test_one_asker_cannot_fill_the_queue():
    pool = pool_of(most=3, most_each=2)
    with pool.admit("ada"), pool.admit("ada"):
        with pytest.raises(Busy), pool.admit("ada"):
            pass
        with pool.admit("bea"):
            pass


def test_one_asker_cannot_take_every_worker(tmp_path):
    async def scenario():
        pool = pool_of(workers=2)
        first = ask(pool, "ada", jobs.pid_once_there_is, tmp_path / "go")
        with pytest.raises(Busy):
            await ask(pool, "ada", os.getpid, seconds=LEAST_SECONDS)
        second = await ask(pool, "bea", os.getpid)
        (tmp_path / "go").touch()
        assert await first != second

    async_to_sync(scenario)()


def test_a_call_that_was_given_up_does_not_keep_a_worker(tmp_path):
    async def scenario():
        pool = pool_of()
        first = ask(pool, "ada", jobs.pid_once_there_is, tmp_path / "go")
        cancelled = ask(pool, "dee", os.mkdir, tmp_path / "ran")
        with pytest.raises(Busy):
            await ask(pool, "bea", os.mkdir, tmp_path / "ran", seconds=LEAST_SECONDS)
        cancelled.cancel()
        await asyncio.wait([cancelled])
        (tmp_path / "go").touch()
        assert await first == await ask(pool, "cy", os.getpid)
        assert not (tmp_path / "ran").exists()

    async_to_sync(scenario)()


def test_those_who_wait_hold_no_thread_and_whoever_comes_back_goes_behind_them(tmp_path):
    async def scenario():
        pool, threads = pool_of(), threading.active_count()
        first = ask(pool, "ada", jobs.pid_once_there_is, tmp_path / "go")
        others = [ask(pool, asker, time.perf_counter) for asker in range(20)]
        await asyncio.sleep(0)
        # One for the running call, and one for its time limit.
        assert threading.active_count() <= threads + 2
        (tmp_path / "go").touch()
        await first
        served = await asyncio.gather(*others, ask(pool, "ada", time.perf_counter))
        assert served == sorted(served)

    async_to_sync(scenario)()
