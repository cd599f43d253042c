"""A move in a full race against a solo move, and how soon the others see its progress.

Forty bots play Hard at 4 moves a second, each with a game socket and a live socket as a page has.
Solo games and races take turns on one server. It exits with 1 if a figure misses its target.
"""

import argparse
import asyncio
import bisect
import contextlib
import gc
import json
import re
import statistics
import sys
import tempfile
import time
from itertools import accumulate
from typing import NamedTuple

import psutil

from benchmarks.load.rig import p99
from contests.limits import COUNTDOWN, MOST_MEMBERS
from games import engine
from tests.bot import Bot
from tests.site import COMMAND, Site
from tests.stack import store
from tests.stack.viewer import Viewer

LEVEL = engine.LEVELS["hard"]
MOST_COST, MOST_DELAY_MS = 1.5, 300
WARM_UP_SECONDS = 1.5

_BEGIN = """
import json, sys, django
django.setup()
from accounts.models import Player
from contests.rooms import topics
from contests.tests.playing import race_of
from games.tests.playing import started_game
from leaderboard.rankings.ranking import all_time
from leaderboard.rankings import top3
players = Player.objects.order_by("pk")
if sys.argv[1] == "race":
    race, *games = race_of(*players, level="hard")
    topic = topics.of_race(race.code)
else:
    games = [started_game(player, "hard", seed=player.pk) for player in players]
    topic = top3.topic(all_time("hard", "classic"))
print(json.dumps([topic, [(game.handle, game.mines, game.tiles) for game in games]]))
"""
_PROGRESS = re.compile(r'class="name">([^<]+)<.*?<progress[^>]* value="(\d+)"', re.DOTALL)


class Start(NamedTuple):
    """Games that have begun: each player's cookie by name, and their (handle, mines, tiles)."""

    cookies: dict
    games: list
    # What each player's page watches.
    topic: str
    countdown: int = 0
    # The (topic, cookie) of pages without a board. If there are any, the first is the one timed.
    onlookers: tuple = ()


class Racer(Bot):
    """Takes over a begun game. Its guesses are lucky, so that every step is a plain move."""

    def __init__(self, url, cookie, name, game):
        super().__init__(url, cookie, LEVEL.slug, seed=name)
        self.handle, mines, tiles = game
        self.name, self.minefield = name, engine.Minefield(LEVEL.grid, mines)
        self.status, self.moves[self.handle] = "playing", [("reveal", None)]
        self.tiles = [look if look.isdigit() else "hidden" for look in tiles]
        self.given = engine.Position(LEVEL.grid, LEVEL.mines, tiles).progress
        # When each move was sent, and the tiles after it.
        self.history = []

    async def take(self, step):
        assert step["action"] != "new", "A bot has cleared its board: use fewer --seconds."
        sent = time.monotonic()
        await super().take(step)
        self.history.append((sent, "".join(t if t.isdigit() else "." for t in self.tiles)))

    def gains(self):
        """(when it was sent, the new percentage) for each move that raised it."""
        shown = None
        for sent, tiles in self.history:
            progress = engine.Position(LEVEL.grid, LEVEL.mines, tiles).progress
            percent = int(100 * (progress - self.given) / (1 - self.given))
            if shown not in (None, percent):
                yield sent, percent
            shown = percent

    def _guess(self):
        hidden = (tile for tile, look in enumerate(self.tiles) if look == "hidden")
        return "reveal", self.random.choice(sorted(set(hidden) - self.minefield.mines))


async def listen(viewer, heard):
    while True:
        html = await viewer.hear()
        heard.append((time.monotonic(), sys.intern(html)))


def begin(site, cookies, kind="race"):
    topic, games = json.loads(store.run_python(site, _BEGIN, kind))
    return Start(cookies, games, topic, COUNTDOWN.seconds if kind == "race" else 0)


async def play(site, start, seconds):
    """The server's CPU seconds for each move, the bots, and what the pages that are timed heard."""
    server, enough = psutil.Process(site.process.pid), asyncio.Event()
    async with contextlib.AsyncExitStack() as sockets:
        bots = []
        for (name, cookie), game in zip(start.cookies.items(), start.games, strict=True):
            racer = Racer(site.url, cookie, name, game)
            bots.append(await sockets.enter_async_context(racer))
        watched = [*start.onlookers, *((start.topic, bot.cookie) for bot in bots)]
        viewers = [Viewer(site.url, topic, cookie=cookie) for topic, cookie in watched]
        # Together, since each waits for its topic's next read.
        await asyncio.gather(*map(sockets.enter_async_context, viewers))
        await asyncio.sleep(start.countdown)
        pages = [[] for _ in viewers]
        listening = [
            asyncio.create_task(listen(*pair)) for pair in zip(viewers, pages, strict=True)
        ]
        playing = asyncio.gather(*(bot.play(enough) for bot in bots))
        await asyncio.sleep(WARM_UP_SECONDS)
        cpu, moves = sum(server.cpu_times()[:2]), sum(len(bot.history) for bot in bots)
        await asyncio.sleep(seconds)
        cpu = sum(server.cpu_times()[:2]) - cpu
        moves = sum(len(bot.history) for bot in bots) - moves
        enough.set()
        await playing
        await asyncio.sleep(1)
        for task in listening:
            task.cancel()
    assert not any(bot.refusals or bot.lost_sockets for bot in bots)
    return cpu / moves, bots, pages[:1] if start.onlookers else pages


def delays_ms(bots, pages):
    """From the sending of each move that made progress until each page showed that much."""
    standings = {html: dict(_PROGRESS.findall(html)) for html in {h for p in pages for _, h in p}}
    for bot in bots:
        gains = list(bot.gains())
        for page in pages:
            shown = list(accumulate((int(standings[html][bot.name]) for _, html in page), max))
            for sent, percent in gains:
                assert shown[-1] >= percent, f"A page never showed {bot.name} at {percent}%."
                yield 1000 * (page[bisect.bisect_left(shown, percent)][0] - sent)


async def measure(site, rounds, seconds, begin_race=begin):
    names = [f"racer{number}" for number in range(MOST_MEMBERS)]
    cookies = dict(zip(names, store.sign_in_new_players(site, names), strict=True))
    ratios, delays, solo_answers = [], [], []
    for _ in range(rounds):
        solo, bots, _ = await play(site, begin(site, cookies, "solo"), seconds)
        solo_answers += [1000 * waited for bot in bots for _, waited in bot.latencies]
        race, bots, pages = await play(site, begin_race(site, cookies), seconds)
        ratios.append(race / solo)
        delays += delays_ms(bots, pages)
        rate = (len(pages[0]) - 1) / (pages[0][-1][0] - pages[0][0][0])
        print(
            f"Server CPU for a move: race {race * 1000:.2f} ms, solo {solo * 1000:.2f} ms,"
            f" ratio {race / solo:.2f}. A page got {rate:.1f} updates a second,"
            f" of {len(pages[0][-1][1]) / 1000:.1f} KB."
        )
    ratio, slow = statistics.median(ratios), p99(delays)
    print(f"Median ratio: {ratio:.2f} (target: at most {MOST_COST})")
    print(
        f"Progress seen after: median {statistics.median(delays):.0f} ms, p99 {slow:.0f} ms"
        f" (target: at most {MOST_DELAY_MS}), longest {max(delays):.0f} ms, of {len(delays)}"
    )
    print(f"A solo move answered after: p99 {p99(solo_answers):.0f} ms (high on a busy machine)")
    return ratio <= MOST_COST and slow <= MOST_DELAY_MS


def main(description=__doc__, measure=measure, command=COMMAND, seconds=20):
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument("--quick", action="store_true", help="one round of 5 seconds")
    parser.add_argument("--rounds", type=int, default=3)
    parser.add_argument("--seconds", type=float, default=seconds, help="of each measurement")
    options = parser.parse_args()
    # A pause of this process would be counted as the server's.
    gc.disable()
    size = (1, 5) if options.quick else (options.rounds, options.seconds)
    sys.stdout.reconfigure(line_buffering=True)
    with (
        tempfile.TemporaryDirectory(prefix="sweeper-race-") as folder,
        Site(folder, command, DATABASE_URL="", REDIS_URL="") as site,
    ):
        return 0 if asyncio.run(measure(site, *size)) else 1


if __name__ == "__main__":
    sys.exit(main())
