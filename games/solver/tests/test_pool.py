import time
from concurrent.futures import ThreadPoolExecutor

import pytest

from games.solver.pool import Busy, Pool
from games.solver.tests.jobs import wait_for

NOW = 0


def test_a_full_queue_refuses_until_there_is_room():
    pool = Pool(workers=1, places=2, places_each=2)
    with pool.place("ada"):
        with pool.place("bea"), pytest.raises(Busy), pool.place("cy"):
            pass
        with pool.place("cy"):
            pass


def test_one_asker_cannot_fill_the_queue():
    pool = Pool(workers=1, places=3, places_each=2)
    with pool.place("ada"), pool.place("ada"):
        with pytest.raises(Busy), pool.place("ada"):
            pass
        with pool.place("bea"):
            pass


def test_one_asker_cannot_take_every_worker():
    pool = Pool(workers=2, places=9, places_each=9)
    with pool.turn("ada", NOW) as first:
        with pytest.raises(Busy), pool.turn("ada", NOW):
            pass
        with pool.turn("bea", NOW) as second:
            assert second is not first


def test_a_turn_that_was_given_up_does_not_keep_a_worker():
    pool = Pool(workers=1, places=9, places_each=9)
    with pool.turn("ada", NOW) as first, pytest.raises(Busy), pool.turn("bea", NOW):
        pass
    with pool.turn("cy", NOW) as again:
        assert again is first


def test_whoever_comes_back_for_another_turn_goes_behind_those_who_wait():
    pool, served = Pool(workers=1, places=9, places_each=9), []

    def take_turn(asker):
        with pool.turn(asker, time.monotonic() + 30):
            served.append(asker)

    with ThreadPoolExecutor() as threads:
        with pool.turn("ada", NOW):
            for count, asker in enumerate(["bea", "cy"], start=1):
                threads.submit(take_turn, asker)
                wait_for(lambda count=count: len(pool._waiting) == count)
        take_turn("ada")
    assert served == ["bea", "cy", "ada"]
