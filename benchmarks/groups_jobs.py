"""The jobs that bench_groups times."""

import asyncio
from collections.abc import Callable, Iterator
from functools import partial
from itertools import count
from statistics import median
from threading import Thread

from accounts.models import Player
from benchmarks.play.rig import report
from benchmarks.rankings_jobs import EASY, FLAT, Job, cost_of, disconnect, page, winning_move
from leaderboard.groups import members, rankings
from leaderboard.groups.models import Group
from live import hub

MEMBERS, GROUPS, WINS = 50, 20, 60


def reads() -> Iterator[Job]:
    """The group is as large on both sites, and its members are spread over all ranks."""
    players = list(Player.objects.order_by("pk")[:MEMBERS])
    group = _group_of(players)
    topic = f"{group.pk}/{EASY.key}"
    yield Job("A group's top 3", FLAT, lambda: partial(rankings.snapshot, topic), 40)
    yield Job("A group's page", FLAT, page(group.get_absolute_url(), players[0]), 4)
    path = rankings.among(group).path
    for query in ("by=time", "by=efficiency", "level=overall", "period=week", "page=2", "name=p1"):
        yield Job(f"A group's ranking: {query}", FLAT, page(f"{path}?{query}", players[0]), 4)


def compare_wins() -> bool:
    """On the larger site. Each win is a new best, and its news goes to a running hub."""
    loner, joiner, *others = Player.objects.order_by("-pk")[: MEMBERS + 1]
    for _ in range(GROUPS):
        _group_of([joiner, *others])
    loop = asyncio.new_event_loop()
    Thread(target=loop.run_forever, daemon=True).start()

    async def reach_hub() -> None:
        hub.start()

    def wait_for_hub() -> None:
        asyncio.run_coroutine_threadsafe(reach_hub(), loop).result()

    def win(player: Player, time_ms: int) -> Callable[[], object]:
        move = winning_move(player.pk, time_ms)
        wait_for_hub()
        return lambda: (move(), wait_for_hub())

    times = count(19_000, -1)
    turns = [
        [cost_of(Job("A win", FLAT, partial(win, each, next(times)))) for each in (loner, joiner)]
        for _ in range(WINS)
    ]
    disconnect()
    alone, joined = map(median, zip(*turns, strict=True))
    line = f"A win: {joined:.2f} ms in {GROUPS} groups, over {alone:.2f} in none"
    return report(line, joined / alone, most=FLAT)


def _group_of(players: list[Player]) -> Group:
    group = members.create(players[0], "Club")
    members.add(group, players)
    return group
