"""Races start and end in a serving process, with no page open."""

import subprocess
import time

from tests.site import ROOT
from tests.stack.store import query, run_python

# Running races whose time is up in `seconds`, and as many open ones that are to start then.
_MAKE_RACES = """
import sys, django
django.setup()
from datetime import timedelta
from django.db import transaction
from django.utils import timezone
from contests.races import lobbies
from contests.rooms.models import Room, Round
from contests.tests.playing import race_of
from games.models import Game
from tests.cast import make_player
count, seconds = map(int, sys.argv[1:])
ada, bea = make_player("ada"), make_player("bea")
with transaction.atomic():
    for _ in range(count):
        race_of(ada, bea, level="easy")
        lobby = lobbies.create(ada, "easy", timezone.now(), is_public=True)
        lobbies.join(lobby, bea, timezone.now())
    due_at = timezone.now() + timedelta(seconds=seconds)
    Round.objects.update(closes_at=due_at)
    Game.objects.update(deadline=due_at, secret_until=due_at)
    Room.objects.update(due_at=due_at)
"""
_ROUNDS = "SELECT kind, is_over FROM contests_round JOIN contests_room room ON room.id = room_id"


def wait_until_all_is_done(site, count):
    done = [("open-race", False)] * count + [("race", True)] * count
    deadline = time.monotonic() + 60
    while sorted(query(site, _ROUNDS)) != done:
        assert time.monotonic() < deadline, site.log.read_text()
        time.sleep(0.05)


def check_all_done_once(site, count):
    # Each write to a game raises its revision.
    games = query(site, "SELECT status, revision, finished_at = deadline FROM games_game")
    expected = [("expired", 1, True), ("playing", 0, None)]
    assert sorted(games) == sorted(expected * 2 * count)
    assert "Traceback" not in site.log.read_text()


def test_a_race_ends_on_time_with_no_page_open(start_site):
    site = start_site()
    run_python(site, _MAKE_RACES, "1", "2")
    wait_until_all_is_done(site, 1)
    check_all_done_once(site, 1)


def test_a_restart_takes_up_what_is_due_before_any_request_comes(start_site):
    site = start_site()
    site.kill()
    run_python(site, _MAKE_RACES, "1", "0")
    # Not `site.start`, which asks for /healthz.
    command = [*site.command, "--bind", f"127.0.0.1:{site.port}"]
    with site.log.open("a") as log:
        site.process = subprocess.Popen(
            command, cwd=ROOT, env=site.env, stdout=log, stderr=log, start_new_session=True
        )
    wait_until_all_is_done(site, 1)
    check_all_done_once(site, 1)


def test_two_processes_do_each_thing_once(start_pair):
    sites = start_pair()
    run_python(sites[0], _MAKE_RACES, "8", "2")
    wait_until_all_is_done(sites[0], 8)
    for site in sites:
        check_all_done_once(site, 8)
