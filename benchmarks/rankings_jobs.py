"""The jobs that bench_rankings times, in turns on a small database and a large one."""

import time
from collections import defaultdict
from collections.abc import Callable, Iterator
from datetime import timedelta
from functools import partial
from itertools import count
from statistics import median
from typing import NamedTuple

from django.contrib import admin
from django.db import connection
from django.test import Client
from django.urls import reverse
from django.utils import timezone

from accounts import changes
from accounts.models import Player
from benchmarks.rankings_data import build
from games.tests.playing import move, started_game, winning_tiles
from leaderboard.feed import snapshots
from leaderboard.models import Best
from leaderboard.moderation.models import QueuedScore
from leaderboard.rankings import top3
from leaderboard.rankings.ranking import ALL_TIME

GROWTH = 10
FLAT = 1.5
MIGRATION, MIGRATION_GROWTH = "The migration to more rankings", 12
ROUNDS = 5
EASY = ALL_TIME[0]


class Job(NamedTuple):
    name: str
    most_growth: float
    # Does what is not to be timed, and gives what is.
    prepare: Callable[[], Callable[[], object]]
    repeats: int = 8


def compare(
    databases: list[str], scores: int, jobs_of: Callable[[], Iterator[Job]] | None = None
) -> bool:
    """Print the table, and say whether every job is within its limit."""
    jobs, samples = {}, defaultdict(list)
    for database, size in zip(databases, (scores, scores * GROWTH), strict=True):
        _use(database)
        samples[database, MIGRATION] = [build(size) * 1000]
        jobs[database] = list((jobs_of or _jobs)())
    for _ in range(ROUNDS):
        for database in databases:
            _use(database)
            for job in jobs[database]:
                samples[database, job.name] += [cost_of(job) for _ in range(job.repeats)]
    disconnect()
    sizes = f"{scores:>10,}{scores * GROWTH:>11,}"
    print(f"{f'Median ms on {connection.display_name}, by scores':<40}{sizes}   ratio  limit")
    within = True
    limits = {MIGRATION: MIGRATION_GROWTH} | {job.name: job.most_growth for job in jobs[database]}
    for name, limit in limits.items():
        small, large = (median(samples[database, name]) for database in databases)
        within &= (ok := large / small <= limit)
        figures = f"{small:>10.2f}{large:>11.2f}{large / small:>8.2f}{limit:>7}"
        print(f"{name:<40}{figures}{'' if ok else '  OVER'}")
    return within


def _use(database: str) -> None:
    disconnect()
    connection.settings_dict["NAME"] = database


def disconnect() -> None:
    connection.close()
    if connection.vendor == "postgresql":
        connection.close_pool()


def cost_of(job: Job) -> float:
    """CPU time, which other programs do not disturb, where that holds the database's work too."""
    clock = time.process_time if connection.vendor == "sqlite" else time.perf_counter
    work = job.prepare()
    start = clock()
    work()
    return (clock() - start) * 1000


def _jobs() -> Iterator[Job]:
    slowest = Best.objects.filter(ranking=EASY.key).latest("sort_key").player
    moderator = Player.objects.create_superuser("moderator", "moderator@example.org")
    winners, records = count(100), count(19_000, -1)
    yield Job("A top 3", FLAT, lambda: partial(top3.snapshot, EASY.key))
    for query in ("by=time", "by=rate", "by=efficiency", "level=overall", "period=week&flagless=1"):
        yield Job(f"A first page: {query}", FLAT, page(f"/leaderboard/?{query}"), 4)
    yield Job("A first page with the last rank", FLAT, page("/leaderboard/", slowest), 4)
    yield Job("The last page, at a player's row", FLAT, page(EASY.url_of_row(slowest.pk)), 4)
    # Rows are skipped one by one to reach a page that is asked for by its number alone.
    yield Job("The last page, by a number too high", GROWTH, page(f"{EASY.url}&page=99999"), 2)
    last_week = timezone.now().date() - timedelta(days=7)
    yield Job("A first page: last week", FLAT, page(f"{EASY.url}&period=week&date={last_week}"), 4)
    yield Job("The feed", FLAT, lambda: partial(snapshots.snapshot, "latest"))
    find = f"{reverse('leaderboard:find')}?name="
    yield Job("A search: many names", FLAT, page(f"{find}p1"))
    # The same name in both databases, so that both searches find one player.
    changes.rename(Player.objects.get(pk=slowest.pk), "slowest")
    yield Job("A search: the player in last place", FLAT, page(f"{find}slowest"))
    yield Job("A profile", FLAT, page("/players/p50/"))
    yield Job("Recording a win", FLAT, lambda: winning_move(next(winners), 30_000))
    yield Job("Recording a record", FLAT, lambda: winning_move(next(winners), next(records)))
    yield Job("The queue", GROWTH, page(reverse("moderation:queue"), moderator), 2)
    case = reverse("moderation:score_case", args=[QueuedScore.objects.latest("pk").game.public_id])
    yield Job("A case", GROWTH, page(case, moderator), 2)
    for model in admin.site._registry:
        if (meta := model._meta).app_label in ("accounts", "games", "leaderboard", "moderation"):
            address = reverse(f"admin:{meta.app_label}_{meta.model_name}_changelist")
            yield Job(f"Admin: {meta.verbose_name_plural}", GROWTH, page(address, moderator), 1)


def page(address: str, player: Player | None = None) -> Callable[[], Callable[[], None]]:
    client = Client(headers={"host": "localhost"})
    if player:
        client.force_login(player)

    def fetch() -> None:
        if (status := client.get(address).status_code) != 200:
            raise AssertionError(f"{address} answered {status}.")

    return lambda: fetch


def winning_move(player_id: int, time_ms: int) -> Callable[[], None]:
    """A game one reveal from its win, played unevenly enough for fair play to count it."""
    player = Player.objects.get(pk=player_id)
    game = started_game(player, at=timezone.now() - timedelta(milliseconds=time_ms))
    *others, last = winning_tiles(game)
    for number, tile in enumerate(others, 1):
        move(game, "reveal", tile, time_ms * number**2 // (len(others) + 1) ** 2)
    return partial(move, game, "reveal", last, time_ms)
