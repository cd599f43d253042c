"""What a move among ten in co-op costs the server, with all that it pushes, over a solo move."""

import argparse
import asyncio
import contextlib
import json
import sys
import time
from random import Random
from statistics import median

from benchmarks.bench_move import Meter, exchange
from benchmarks.play.rig import plan_newest_game, report, running_site
from games import engine
from tests.bot import open_socket, read_receipt
from tests.stack import store

PLAYERS = 10
GRID = engine.LEVELS["hard"].grid

_DEAL = """
import django
django.setup()
from django.utils import timezone
from accounts.models import Player
from contests.coop import hosting, joining, lists
host, *others = Player.objects.order_by("pk")
team = hosting.create(host, hosting.read_options({"level": "hard"}), timezone.now())
for player in others:
    joining.join(team, player, player.username, timezone.now())
hosting.deal(team, host, "", timezone.now())
print(team.game.handle, *(lists.topic(team, player.pk) for player in (host, *others)))
"""


class Seat:
    """A page: its moves, and the board that was last pushed to it."""

    def __init__(self, playing, handle):
        self.playing, self.handle, self.number, self.pushed = playing, handle, 0, ""

    async def ask(self, *steps, **fields):
        text = json.dumps({"epoch": 0, "steps": steps, **fields})
        receipt = read_receipt(await exchange(self.playing, text))
        assert "refusal" not in receipt, receipt
        return receipt

    async def move(self, action, tile, flags):
        self.number += 1
        seen = [each for each in (tile, *GRID.around(tile)) if each in flags]
        step = {"action": action, "tile": tile, "number": self.number, "flags": seen}
        return await self.ask({"seq": self.number, "game": self.handle, **step})

    async def follow(self, socket, topic):
        async for text in socket:
            self.pushed = json.loads(text).get(topic, self.pushed)


async def clear_board(site, meter, seats, random, rate):
    """The server's CPU milliseconds for a move, and the median milliseconds until its reply."""
    flags, waits = set(), []
    await seats[0].move("reveal", random.randrange(GRID.size), flags)
    plan = plan_newest_game(site, random)
    # What the server spends while it waits is not the moves' cost.
    before = await meter.seconds()
    await asyncio.sleep(2)
    idle_rate = (await meter.seconds() - before) / 2
    began, before = time.monotonic(), await meter.seconds()
    for action, tile, *_ in plan:
        await asyncio.sleep(random.expovariate(rate))
        sent_at = time.monotonic()
        receipt = await random.choice(seats).move(action, tile, flags)
        waits.append(time.monotonic() - sent_at)
        flags ^= {tile} if action == "flag" else set()
    assert receipt["status"] == "won"
    spent = await meter.seconds() - before - idle_rate * (time.monotonic() - began)
    return 1000 * spent / len(plan), 1000 * median(waits)


async def alone(site, meter, cookie, random, rate):
    async with open_socket(site.url, "/ws/play/", cookie) as socket:
        seat = Seat(socket, f"solo{random.randrange(10**9)}")
        await seat.ask(
            {"seq": 0, "game": seat.handle, "action": "new", "choice": {"level": "hard"}}
        )
        return await clear_board(site, meter, [seat], random, rate)


async def together(site, meter, cookies, random, rate):
    handle, *list_topics = store.run_python(site, _DEAL).split()
    seats = []
    async with contextlib.AsyncExitStack() as stack:
        for cookie, list_topic in zip(cookies, list_topics, strict=True):
            playing = await stack.enter_async_context(open_socket(site.url, "/ws/play/", cookie))
            live = await stack.enter_async_context(open_socket(site.url, "/ws/live/", cookie))
            seats.append(seat := Seat(playing, handle))
            topic = (await seat.ask(game=handle))["team"]["topic"]
            await live.send(json.dumps({"watch": [topic, list_topic]}))
            stack.callback(asyncio.create_task(seat.follow(live, topic)).cancel)
        await asyncio.sleep(0.5)
        costs = await clear_board(site, meter, seats, random, rate)
        async with asyncio.timeout(10):
            while not all('"status":"won"' in seat.pushed for seat in seats):
                await asyncio.sleep(0.05)
    return costs


async def measure(site, rounds, rate):
    cookies = store.sign_in_new_players(site, [f"player{n}" for n in range(PLAYERS)])
    random = Random(1)
    async with open_socket(site.url, "/ws/cpu/") as socket:
        meter = Meter(socket)
        return [
            (
                await alone(site, meter, cookies[0], random, rate),
                await together(site, meter, cookies, random, rate),
            )
            for _ in range(rounds)
        ]


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--quick", action="store_true", help="1 board each way instead of 3")
    parser.add_argument("--rate", type=float, default=30, help="the team's moves a second (30)")
    options = parser.parse_args()
    with running_site() as site:
        rounds = asyncio.run(measure(site, 1 if options.quick else 3, options.rate))
    results = []
    for figure, name in enumerate(["Server CPU for a move", "The wait for its reply"]):
        solo, coop = (median(each[way][figure] for each in rounds) for way in (0, 1))
        report(f"{name}, solo", solo, unit="ms")
        report(f"{name}, among {PLAYERS} in co-op", coop, unit="ms")
        results.append(report(f"{name}: co-op over solo", coop / solo, most=2.5))
    return 0 if all(results) else 1


if __name__ == "__main__":
    sys.exit(main())
