"""How long a no-guess Hard board takes, and what a rush for them costs other players."""

import argparse
import asyncio
import contextlib
import sys
import tempfile
import time
from collections import defaultdict
from random import Random
from statistics import quantiles

import ms_toollib

from games import limits
from games.engine import LEVELS
from tests.bot import Bot
from tests.site import Site
from tests.stack import store

HARD = LEVELS["hard"]
STARTERS, MOVERS = 10, 20
ROUNDS = 3


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--quick", action="store_true", help="fewer boards and shorter rounds")
    boards, seconds = (150, 4) if parser.parse_args().quick else (1000, 15)
    with tempfile.TemporaryDirectory(prefix="sweeper-bench-") as folder:
        environment = {"DATABASE_URL": "", "REDIS_URL": "", "SWEEPER_FAIR_PLAY": "0"}
        with Site(folder, **environment) as site:
            names = [f"player{n}" for n in range(boards // 20 + MOVERS + STARTERS * ROUNDS * 2)]
            cookies = store.sign_in_new_players(site, names)
            library, ours = asyncio.run(time_boards(site.url, cookies, boards))
            moves = asyncio.run(time_moves(site.url, cookies, seconds))
    print(f"{'Milliseconds':<52}{'figure':>8}{'baseline':>10}{'ratio':>7}{'limit':>7}")
    within = [
        report("A board against laymine_solvable, median", ours, library, 50, limit=3),
        report("A board against laymine_solvable, p95", ours, library, 95, limit=5),
        report("A move in a rush of no-guess games, p99", moves["no-guess"], moves[None], 99, 10),
        report("A move in a rush of classic games, p99", moves["classic"], moves[None], 99),
    ]
    return 0 if all(within) else 1


def report(
    name: str, seconds: list[float], baseline: list[float], percentile: int, limit: int = 0
) -> bool:
    figure, base = (quantiles(times, n=100)[percentile - 1] * 1000 for times in (seconds, baseline))
    over = 0 < limit < figure / base
    print(f"{name:<52}{figure:>8.1f}{base:>10.1f}{figure / base:>7.2f}{limit or '':>7}", end="")
    print("  OVER" if over else "")
    return not over


async def start_game(bot: Bot, tile: int) -> float:
    """The seconds from a new game's first click to its reply."""
    bot.status = "idle"
    await bot.take(bot.next_step())
    clicked = time.perf_counter()
    await bot.take(bot.move("reveal", tile))
    return time.perf_counter() - clicked


async def time_boards(url: str, cookies: list[str], boards: int) -> tuple[list[float], list[float]]:
    """The library and the site take turns, from the same first tiles."""
    library: list[float] = []
    ours: list[float] = []
    random = Random(1)
    while len(ours) < boards:
        # A new player each time, so that none has to wait for the limit on new games.
        async with Bot(url, cookies.pop(), "hard", "no-guess") as bot:
            for _ in range(limits.NEW_GAMES.burst):
                x, y = HARD.grid.place(tile := random.randrange(HARD.grid.size))
                started = time.perf_counter()
                ms_toollib.laymine_solvable(HARD.grid.height, HARD.grid.width, HARD.mines, y, x)
                library.append(time.perf_counter() - started)
                ours.append(await start_game(bot, tile))
    return library, ours


async def time_moves(url: str, cookies: list[str], seconds: int) -> dict[str | None, list[float]]:
    """Other players' latencies: undisturbed (None), and while games of each mode are started."""
    latencies: dict[str | None, list[float]] = defaultdict(list)
    async with contextlib.AsyncExitStack() as sockets:

        async def join(count: int, mode: str) -> list[Bot]:
            bots = [Bot(url, cookies.pop(), "hard", mode, seed=len(cookies)) for _ in range(count)]
            return [await sockets.enter_async_context(bot) for bot in bots]

        movers = await join(MOVERS, "classic")
        await asyncio.gather(*(start_game(bot, 0) for bot in movers))
        for mode in [None, "no-guess", "classic"] * ROUNDS:
            # New players each round, so that every round has its opening burst.
            starters, done = await join(STARTERS, mode) if mode else [], asyncio.Event()
            asyncio.get_running_loop().call_later(seconds, done.set)
            await asyncio.gather(
                *(bot.play(done) for bot in movers), *(keep_starting(bot, done) for bot in starters)
            )
            for bot in movers:
                latencies[mode] += [latency for _, latency in bot.latencies]
                bot.latencies.clear()
    return latencies


async def keep_starting(bot: Bot, done: asyncio.Event) -> None:
    while not done.is_set():
        await start_game(bot, bot.random.randrange(HARD.grid.size))


if __name__ == "__main__":
    sys.exit(main())
