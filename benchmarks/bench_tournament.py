"""A round of 200: how soon it starts for all, and a move's p99 against that of 200 solo players.

The site's own ticker starts each round of Hard. Every player does what their open page does: it
hears its game's name in the tournament's list, asks the game's socket for the board, and watches
the leaders. Then they play as the bots of bench_race do, with the screen open. Solo games take
turns with the rounds. It exits with 1 if a figure misses its target.
"""

import argparse
import asyncio
import contextlib
import gc
import json
import re
import statistics
import sys
import tempfile
import time
from datetime import UTC, datetime, timedelta
from types import SimpleNamespace

import psutil

from benchmarks import bench_race
from benchmarks.bench_classes import Pupil, get
from benchmarks.load.rig import p99
from contests.limits import BREAK, COUNTDOWN, MOST_IN_A_TOURNAMENT
from tests.site import Site
from tests.stack import store
from tests.stack.viewer import Viewer

MOST_SECONDS, MOST_COST = 1, 2

_ANNOUNCE = """
import json, django
django.setup()
from accounts.models import Player
from contests.rooms import topics
from contests.tournaments.tests.holding import announce
players = list(Player.objects.order_by("pk"))
cup = announce(players[0], *players, level="hard", round_count=20)
kinds = (topics.TOURNAMENT, topics.TOURNAMENT_LEADERS, topics.TOURNAMENT_SCREEN)
names = [topics.signed(kind, cup.code) for kind in kinds]
print(json.dumps([cup.get_absolute_url(), [player.pk for player in players], names]))
"""
_GAMES = """
    SELECT handle, mines, tiles FROM games_game JOIN contests_run ON game_id = games_game.id
    WHERE round_id = (SELECT MAX(id) FROM contests_round) ORDER BY player_id
"""


class Page(Pupil):
    def __init__(self, site, cookie, player_id, topic):
        self.site, self.browser, self.handle = site, SimpleNamespace(cookie=cookie), None
        self.viewer = Viewer(site.url, topic, cookie=cookie)
        self.own_row = re.compile(rf'data-player="{player_id}" data-handle="(\w+)"')


class Cup:
    def __init__(self, site, cookies):
        self.site, self.cookies = site, cookies
        self.path, self.ids, topics = json.loads(store.run_python(site, _ANNOUNCE))
        self.stage, self.leaders, self.screen = topics

    async def start_round(self):
        """How long after the countdown's start the last board came, and after its end its tiles."""
        owners = zip(self.cookies.values(), self.ids, strict=True)
        pages = [Page(self.site, *owner, self.stage) for owner in owners]
        async with contextlib.AsyncExitStack() as sockets:
            await asyncio.gather(*(page.open_page(sockets) for page in pages))
            due = self._set("contests_room", "next_round_at", "due_at")
            boards, tiles = zip(*await asyncio.gather(*map(Page.by_socket, pages)), strict=True)
        ((zero,),) = store.query(self.site, "SELECT MAX(starts_at) FROM contests_round")
        zero = datetime.fromisoformat(zero).replace(tzinfo=UTC).timestamp()
        began = zero - COUNTDOWN.seconds
        print(
            f"The countdown began {began - due:.2f} s after its time. The last board came"
            f" {max(boards) - began:.2f} s into it, and the last first tiles"
            f" {max(tiles) - zero:.2f} s after it."
        )
        return max(max(boards) - began, max(tiles) - zero)

    def games(self):
        games, screen = store.query(self.site, _GAMES), ((self.screen, ""),)
        return bench_race.Start(self.cookies, games, self.leaders, onlookers=screen)

    async def end_round(self):
        """How long all pages take to get the standings, which they have one break to do."""
        async with Viewer(self.site.url, self.stage) as viewer:
            self._set("contests_round", "closes_at")
            self._set("contests_room", "due_at")
            await viewer.see('data-phase="standings"')
        self._set("contests_room", "next_round_at", "due_at", after=timedelta(days=1))
        server = psutil.Process(self.site.process.pid)
        began, cpu = time.monotonic(), sum(server.cpu_times()[:2])
        pages = (get(self.site, self.path, cookie) for cookie in self.cookies.values())
        assert set(await asyncio.gather(*pages)) == {200}
        seconds, cpu = time.monotonic() - began, sum(server.cpu_times()[:2]) - cpu
        print(
            f"All had the standings after {seconds:.1f} s, for {cpu:.1f} s of server CPU"
            f" (the break: {BREAK.seconds} s)."
        )

    def _set(self, table, *columns, after=timedelta(0)):
        at = datetime.now(UTC) + after
        values = ", ".join(f"{column} = '{at:%F %T.%f}'" for column in columns)
        store.query(self.site, f"UPDATE {table} SET {values}")
        return at.timestamp()


async def answers_ms(site, start, seconds):
    """The server's CPU time for a move, and how long each move after the warm-up waited."""
    cpu, bots, _ = await bench_race.play(site, start, seconds)
    warm = min(bot.latencies[0][0] for bot in bots) + bench_race.WARM_UP_SECONDS
    waits = [1000 * waited for bot in bots for due, waited in bot.latencies if due > warm]
    return 1000 * cpu, waits


async def measure(site, size, rounds, seconds):
    names = [f"racer{number}" for number in range(size)]
    cookies = dict(zip(names, store.sign_in_new_players(site, names), strict=True))
    cup, starts, ratios = Cup(site, cookies), [], []
    for _ in range(rounds):
        solo_cpu, solo = await answers_ms(site, bench_race.begin(site, cookies, "solo"), seconds)
        starts.append(await cup.start_round())
        cpu, waits = await answers_ms(site, cup.games(), seconds)
        ratios.append(p99(waits) / p99(solo))
        print(
            f"A move's p99: tournament {p99(waits):.0f} ms, solo {p99(solo):.0f} ms, ratio"
            f" {ratios[-1]:.2f}. Server CPU for a move: {cpu:.2f} ms and {solo_cpu:.2f} ms."
        )
        await cup.end_round()
    ratio = statistics.median(ratios)
    print(f"Slowest start of {size}: {max(starts):.2f} s (target: at most {MOST_SECONDS})")
    print(f"Median ratio: {ratio:.2f} (target: at most {MOST_COST})")
    return max(starts) <= MOST_SECONDS and ratio <= MOST_COST


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--quick", action="store_true", help="one round of 3 seconds, with 12")
    parser.add_argument("--rounds", type=int, default=3)
    parser.add_argument("--seconds", type=float, default=6, help="of each measurement")
    options = parser.parse_args()
    size = (12, 1, 3) if options.quick else (MOST_IN_A_TOURNAMENT, options.rounds, options.seconds)
    # A pause of this process would be counted as the server's.
    gc.disable()
    sys.stdout.reconfigure(line_buffering=True)
    with (
        tempfile.TemporaryDirectory(prefix="sweeper-tournament-") as folder,
        Site(folder, DATABASE_URL="", REDIS_URL="") as site,
    ):
        return 0 if asyncio.run(measure(site, *size)) else 1


if __name__ == "__main__":
    sys.exit(main())
