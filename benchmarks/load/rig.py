"""A running site with its players and viewers, and the figures that every row reads from it."""

import asyncio
import contextlib
import gc
import json
import statistics
import tempfile
import time
import urllib.request

import psutil

from benchmarks.load import server
from benchmarks.load.crowd import Crowd
from tests.bot import Bot
from tests.site import Site
from tests.stack import store
from tests.stack.servers import Postgres, Redis

LEVELS = ("easy", "medium", "hard")
SECONDS_BETWEEN_CHANGES = 2
WARM_UP_SECONDS = 2

_FILL_THE_TOP_3 = f"""
import django
django.setup()
from games.tests.playing import won_game
from tests.cast import make_player
for place in range(1, 5):
    won_game(make_player(f"champion{{place}}"), place * 60_000, "{server.LEVEL}")
"""


class Rig:
    """One process on SQLite, or `processes` of them on PostgreSQL and Redis."""

    def __init__(self, processes=0, watches_feed=True):
        self.watches_feed = watches_feed
        self.processes, self.services, self.bots = processes, {}, []
        self.broadcast_seconds, self.viewers = [], 0
        self.between_changes = asyncio.Lock()

    def __enter__(self):
        with contextlib.ExitStack() as running:
            folder = running.enter_context(tempfile.TemporaryDirectory(prefix="sweeper-load-"))
            env = {"DATABASE_URL": "", "REDIS_URL": ""}
            if self.processes:
                postgres = running.enter_context(Postgres(durable=True))
                redis = running.enter_context(Redis())
                self.services = {"PostgreSQL": postgres.process, "Redis": redis.process}
                env = {"DATABASE_URL": postgres.new_database(), "REDIS_URL": redis.url}
            self.sites = [
                running.enter_context(Site(folder, server.COMMAND, **env))
                for _ in range(self.processes or 1)
            ]
            self.site, self.process = self.sites[0], psutil.Process(self.sites[0].process.pid)
            store.run_python(self.site, _FILL_THE_TOP_3)
            self.crowd = running.enter_context(contextlib.closing(Crowd(self.watches_feed)))
            self._running = running.pop_all()
        return self

    def __exit__(self, *_):
        faults = [site.log.read_text() for site in self.sites]
        self._running.close()
        assert not any("Traceback" in log for log in faults), faults

    async def add_viewers(self, count):
        await self.crowd.arrive(self.sites, count)
        self.viewers += count

    async def add_players(self, count):
        numbers = range(len(self.bots), len(self.bots) + count)
        cookies = store.sign_in_new_players(self.site, [f"bot{number}" for number in numbers])
        for number, cookie in zip(numbers, cookies, strict=True):
            url, level = self.sites[number % len(self.sites)].url, LEVELS[number % len(LEVELS)]
            self.bots.append(bot := Bot(url, cookie, level, seed=number))
            # They arrive one after another, each with New game and a first click.
            for _ in range(2):
                await bot.take(bot.next_step())

    async def broadcast(self, kind="change"):
        """The seconds from the start of a top-3 change until the last viewer has it."""
        started = (await self.ask(kind))["started"]
        return await self.crowd.hear() - started

    async def ask(self, address):
        def fetch():
            with urllib.request.urlopen(f"{self.site.url}/bench/{address}", timeout=60) as answer:
                return json.load(answer)

        return await asyncio.to_thread(fetch)

    @contextlib.asynccontextmanager
    async def playing(self):
        """Within the block the bots play, and any viewers get a new top 3 every two seconds."""
        enough = asyncio.Event()
        # A pause of the bots' own would be counted against the server.
        gc.disable()
        async with asyncio.TaskGroup() as tasks:
            for bot in self.bots:
                tasks.create_task(_play(bot, enough))
            if self.viewers:
                tasks.create_task(self._keep_changing(enough))
            await asyncio.sleep(WARM_UP_SECONDS)
            yield
            enough.set()
        gc.enable()
        store.check_all_stored_once(self.site, self.bots)

    async def _keep_changing(self, enough):
        while not enough.is_set():
            pause = asyncio.create_task(asyncio.sleep(SECONDS_BETWEEN_CHANGES))
            async with self.between_changes:
                self.broadcast_seconds.append(await self.broadcast())
            await pause

    def latencies(self, period):
        """Of the moves that fell due in the period, in seconds."""
        moves = (move for bot in self.bots for move in bot.latencies)
        return [seconds for due, seconds in moves if period.start <= due < period.end]

    def errors(self):
        return sum(len(bot.refusals) + bot.lost_sockets for bot in self.bots)

    def cpu_seconds(self):
        spenders = {f"site {n}": site.process for n, site in enumerate(self.sites, 1)}
        spent = {name: _cpu(each.pid) for name, each in (spenders | self.services).items()}
        spent["bots"] = time.process_time()
        return spent | {"idle": psutil.cpu_times().idle}


class Period:
    """Times a block, and notes the share of a core that each process used in it."""

    def __init__(self, rig):
        self._rig = rig

    def __enter__(self):
        self._before, self.start = self._rig.cpu_seconds(), time.monotonic()
        return self

    def __exit__(self, *_):
        self.end, after = time.monotonic(), self._rig.cpu_seconds()
        self.seconds = self.end - self.start
        self.cores = {name: (after[name] - self._before[name]) / self.seconds for name in after}


def p99(values):
    return statistics.quantiles(values, n=100, method="inclusive")[98]


def ms(seconds):
    return f"{seconds * 1000:.1f} ms"


async def _play(bot, enough):
    await asyncio.sleep(bot.random.random())
    await bot.play(enough)


def _cpu(pid):
    process, seconds = psutil.Process(pid), 0
    for each in (process, *process.children()):
        with contextlib.suppress(psutil.NoSuchProcess):
            seconds += sum(each.cpu_times()[:4])
    return seconds
