import contextlib
import os
import signal
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest
from asgiref.sync import async_to_sync

from games import engine
from games.solver import service
from games.solver.tests import jobs
from games.solver.tests.referee import clears_without_guessing
from tests.site import ROOT

HARD, HOPELESS = engine.LEVELS["hard"], engine.custom_level(30, 16, 200)


def deal(*arguments, **named):
    return async_to_sync(service.deal_no_guess)(*arguments, **named)


def analyse(*arguments):
    return async_to_sync(service.run)(service.ODDS, *arguments)


@contextlib.contextmanager
def filled(pool, askers):
    with contextlib.ExitStack() as requests:
        for asker in askers:
            requests.enter_context(pool.admit(asker))
        yield


def test_each_deal_is_a_new_board_that_needs_no_guess():
    first, second = (deal(HARD, 31) for _ in range(2))
    assert first != second
    assert clears_without_guessing(first, 31)


def test_hopeless_searches_on_every_worker_do_not_keep_another_player_from_a_board(settings):
    pool, workers = service.CUSTOM_BOARDS, settings.SWEEPER_SOLVER_WORKERS
    with ThreadPoolExecutor(workers) as threads:
        searches = [threads.submit(deal, HOPELESS, 200) for _ in range(workers)]
        jobs.wait_for(lambda: not pool._idle)
        assert deal(engine.custom_level(9, 9, 5), 0)
        assert not any(search.done() for search in searches)
    for search in searches:
        with pytest.raises(service.SolverError, match="in time"):
            search.result()


def test_one_players_flood_is_refused_and_others_are_served():
    with filled(service.RANKED_BOARDS, [1] * service.RANKED_BOARDS.most_each):
        with pytest.raises(service.SolverError, match="busy"):
            deal(HARD, 0, asker=1)
        assert deal(HARD, 0, asker=2)


def test_full_queues_for_custom_boards_and_odds_leave_ranked_boards_alone():
    custom, odds = service.CUSTOM_BOARDS, service.ODDS
    with filled(custom, range(custom.most)), filled(odds, range(odds.most)):
        with pytest.raises(service.SolverError, match="busy"):
            analyse("ada", abs, -1)
        assert deal(HARD, 0)


def test_a_worker_killed_in_mid_call_costs_one_message(tmp_path, caplog):
    with ThreadPoolExecutor() as threads:
        call = threads.submit(analyse, "ada", jobs.announce_and_sleep, tmp_path / "pid", 60)
        os.kill(jobs.announced_pid(tmp_path / "pid"), signal.SIGTERM)
    with pytest.raises(service.SolverError, match="stopped unexpectedly"):
        call.result()
    assert "A solver worker for odds died" in caplog.text
    assert analyse("ada", abs, -1) == 1


def test_a_hang_costs_a_message_that_names_the_limit(tmp_path, monkeypatch):
    jobs.wait_for(lambda: not service.ODDS._served)
    monkeypatch.setattr(service.ODDS, "seconds", 0.2)
    with pytest.raises(service.SolverError, match=r"limit is 0\.2 seconds"):
        analyse("ada", jobs.announce_and_sleep, tmp_path / "pid", 60)


def test_workers_need_no_django_and_the_server_no_solver_library():
    modules = (
        "games.solver.worker, games.solver.library, games.analysis.advice, games.analysis.guesses"
        ", games.replays.rawvf"
    )
    script = f"import sys, {modules}; print({{'django', 'ms_toollib'}} & sys.modules.keys())"
    assert subprocess.check_output([sys.executable, "-c", script], cwd=ROOT).strip() == b"set()"
