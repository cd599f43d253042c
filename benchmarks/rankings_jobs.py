"""The jobs that bench_rankings times, in turns on a small database and a large one."""

import shutil
import time
from collections import defaultdict
from collections.abc import Callable, Iterator
from datetime import timedelta
from functools import partial
from itertools import count
from pathlib import Path
from statistics import median
from typing import NamedTuple

from django.contrib import admin
from django.core.management import call_command
from django.db import connection
from django.test import Client
from django.urls import reverse
from django.utils import timezone

from accounts.models import Player
from benchmarks.rankings_data import fill
from games.tests.playing import move, started_game, winning_tiles
from leaderboard import top3
from leaderboard.models import Best
from leaderboard.moderation.models import QueuedScore
from leaderboard.rankings import ALL_TIME

GROWTH = 10
FLAT = 1.5
ROUNDS = 7
EASY = ALL_TIME[0]


class Job(NamedTuple):
    name: str
    most_growth: float
    # Does what is not to be timed, and gives what is.
    prepare: Callable[[], Callable[[], object]]
    repeats: int = 8


def compare(folder: Path, scores: int) -> bool:
    """Print the table, and say whether every job is within its limit."""
    call_command("migrate", verbosity=0)
    connection.close()
    empty = connection.settings_dict["NAME"]
    files = [shutil.copy(empty, folder / name) for name in ("small.sqlite3", "large.sqlite3")]
    jobs = {}
    for file, size in zip(files, (scores, scores * GROWTH), strict=True):
        _use(file)
        fill(size, timezone.now())
        jobs[file] = list(_jobs())
    samples = defaultdict(list)
    for _ in range(ROUNDS):
        for file in files:
            _use(file)
            for job in jobs[file]:
                samples[file, job.name] += [_time(job) for _ in range(job.repeats)]
    sizes = f"{scores:>10,}{scores * GROWTH:>11,}"
    print(f"{'Median CPU ms, by scores':<36}{sizes}{'ratio':>8}{'limit':>7}")
    within = True
    for job in jobs[files[0]]:
        small, large = (median(samples[file, job.name]) for file in files)
        within &= (ok := large / small <= job.most_growth)
        figures = f"{small:>10.2f}{large:>11.2f}{large / small:>8.2f}{job.most_growth:>7}"
        print(f"{job.name:<36}{figures}{'' if ok else '  OVER'}")
    return within


def _use(file: Path) -> None:
    connection.close()
    connection.settings_dict["NAME"] = file


def _time(job: Job) -> float:
    """CPU time, which holds SQLite's work too and which other programs do not disturb."""
    work = job.prepare()
    start = time.process_time()
    work()
    return (time.process_time() - start) * 1000


def _jobs() -> Iterator[Job]:
    slowest = Best.objects.filter(ranking=EASY.key).latest("time_ms").player
    moderator = Player.objects.create_superuser("moderator", "moderator@example.org")
    winners, records = count(100), count(19_000, -1)
    yield Job("A top 3", FLAT, lambda: partial(top3.snapshot, EASY.key))
    yield Job("A first page", FLAT, _page("/leaderboard/"))
    yield Job(
        "A first page: this week, no flags", FLAT, _page("/leaderboard/?period=week&flagless=1")
    )
    yield Job("A profile", FLAT, _page("/players/p50/"))
    yield Job("Recording a win", FLAT, lambda: _winning_move(next(winners), 30_000))
    yield Job("Recording a record", FLAT, lambda: _winning_move(next(winners), next(records)))
    yield Job("A first page with the last rank", GROWTH, _page("/leaderboard/", slowest), 3)
    yield Job("The queue", GROWTH, _page(reverse("moderation:queue"), moderator), 2)
    case = reverse("moderation:score_case", args=[QueuedScore.objects.latest("pk").game.public_id])
    yield Job("A case", GROWTH, _page(case, moderator), 2)
    for model in [each for each in admin.site._registry if each is not QueuedScore]:
        if (meta := model._meta).app_label in ("accounts", "games", "leaderboard", "moderation"):
            address = reverse(f"admin:{meta.app_label}_{meta.model_name}_changelist")
            yield Job(f"Admin: {meta.verbose_name_plural}", GROWTH, _page(address, moderator), 1)


def _page(address: str, player: Player | None = None) -> Callable[[], Callable[[], None]]:
    client = Client(headers={"host": "localhost"})
    if player:
        client.force_login(player)

    def fetch() -> None:
        if (status := client.get(address).status_code) != 200:
            raise AssertionError(f"{address} answered {status}.")

    return lambda: fetch


def _winning_move(player_id: int, time_ms: int) -> Callable[[], None]:
    """A game one reveal from its win, played unevenly enough for fair play to count it."""
    player = Player.objects.get(pk=player_id)
    game = started_game(player, at=timezone.now() - timedelta(milliseconds=time_ms))
    *others, last = winning_tiles(game)
    for number, tile in enumerate(others, 1):
        move(game, "reveal", tile, time_ms * number**2 // (len(others) + 1) ** 2)
    return partial(move, game, "reveal", last, time_ms)
