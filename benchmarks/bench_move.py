"""What a move costs the server, beside an echo and the usual htmx recipe on the same Daphne."""

import argparse
import asyncio
import json
import sys
import urllib.request
from collections import defaultdict
from random import Random
from statistics import median

from benchmarks.play.rig import plan_newest_game, report, running_site
from games import engine, limits
from tests.bot import Bot, open_socket, read_receipt
from tests.stack import store

USUAL_MOVES = 25
WINDOW = 100


class Meter:
    """The CPU time of the server's process, all threads together."""

    def __init__(self, socket):
        self.socket = socket

    async def seconds(self):
        await self.socket.send("?")
        return float(await self.socket.recv())

    async def ms_each(self, act, items):
        before = await self.seconds()
        for item in items:
            await act(item)
        return (await self.seconds() - before) * 1000 / len(items)


async def exchange(socket, text):
    await socket.send(text)
    return await socket.recv()


async def one_round(site, meter, cookie, random, costs, sizes):
    async with Bot(site.url, cookie, "hard") as bot:
        await bot.take(bot.next_step())
        await bot.take(bot.move("reveal", random.randrange(480)))
        moves = plan_newest_game(site, random)

    async def make(move):
        step = bot.move(*move[:2])
        sizes.append(len((reply := await exchange(bot.socket, bot.message(step))).encode()))
        assert "refusal" not in bot.hear(step, reply)

    # A socket for each part of the game, so that the limit on a connection's moves is not met.
    spent, part = 0, limits.MOVES.burst - 1
    for start in range(0, len(moves), part):
        async with bot:
            await exchange(bot.socket, json.dumps({"epoch": 0, "game": bot.handle, "steps": []}))
            some = moves[start : start + part]
            spent += await meter.ms_each(make, some) * len(some)
    assert bot.status == "won"
    costs["move"].append(spent / len(moves))

    texts = [bot.message(bot.move("reveal", 0))] * len(moves)
    for name in ("echo", "raw-echo"):
        async with open_socket(site.url, f"/ws/{name}/") as socket:
            costs[name].append(await meter.ms_each(lambda text: exchange(socket, text), texts))

    async with bot:
        await bot.take(bot.next_step())
        await bot.take(bot.move("reveal", random.randrange(480)))

    async def post(move):
        body = f"action={move[0]}&tile={move[1]}".encode()
        request = urllib.request.Request(
            f"{site.url}/usual/{bot.handle}/", body, {"Cookie": cookie}
        )
        with urllib.request.urlopen(request) as response:
            assert response.read().count(b"gridcell") == 480

    costs["usual"].append(await meter.ms_each(post, plan_newest_game(site, random)[:USUAL_MOVES]))


async def long_game(site, meter, cookie, random):
    """The cost of the hundred moves around the 5,000th over that of the hundred around the 50th."""
    level = engine.custom_level(100, 100, 2060)
    choice = {"level": "custom", "width": "100", "height": "100", "mines": str(level.mines)}
    number = 0

    async def make(move):
        nonlocal number
        number += 1
        step = {"seq": 1, "game": handle, "action": move[0], "tile": move[1], "number": number}
        reply = await exchange(socket, json.dumps({"epoch": 0, "steps": [step]}))
        assert read_receipt(reply)["count"] == number

    async with open_socket(site.url, "/ws/play/", cookie) as socket:
        handle = f"long{random.randrange(10**9)}"
        step = {"seq": 1, "game": handle, "action": "new", "choice": choice}
        await exchange(socket, json.dumps({"epoch": 0, "steps": [step]}))
        await make(("reveal", 0))
    ((layout,),) = store.query(site, f"SELECT mines FROM games_game WHERE handle = '{handle}'")
    minefield = engine.Minefield(level.grid, layout)
    # No zeros, whose floods would make the early moves the dear ones.
    moves = [("flag", tile) for tile in minefield.mines]
    moves += [("reveal", tile) for tile in range(10_000) if minefield.opened(tile) in "12345678"]
    random.shuffle(moves)
    costs = []
    for start in range(0, 5000 + WINDOW // 2, WINDOW):
        async with open_socket(site.url, "/ws/play/", cookie) as socket:
            await make(moves[start])
            costs.append(await meter.ms_each(make, moves[start + 1 : start + WINDOW]))
    return costs[-1] / costs[0]


async def measure(site, rounds):
    random, costs, sizes = Random(1), defaultdict(list), []
    cookies = store.sign_in_new_players(site, [f"player{n}" for n in range(rounds + 1)])
    async with open_socket(site.url, "/ws/cpu/") as socket:
        meter = Meter(socket)
        await one_round(site, meter, cookies.pop(), random, defaultdict(list), [])
        for cookie in cookies:
            await one_round(site, meter, cookie, random, costs, sizes)
        growth = [await long_game(site, meter, cookie, random) for cookie in cookies[::4]]
    return costs, sizes, growth


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--quick", action="store_true", help="4 games instead of 20")
    with running_site() as site:
        costs, sizes, growth = asyncio.run(measure(site, 4 if parser.parse_args().quick else 20))

    def ratio(dear, cheap):
        return median(a / b for a, b in zip(costs[dear], costs[cheap], strict=True))

    for name, figures in costs.items():
        report(f"Server CPU for one {name}", median(figures), unit="ms")
    results = [
        report("A move over a Channels consumer's echo", ratio("move", "echo"), most=2.8),
        report("A move over a raw ASGI echo", ratio("move", "raw-echo")),
        report("The usual recipe over a move", ratio("usual", "move"), least=15),
        report("Median reply", median(sizes) / 1000, most=1, unit="KB"),
        report("The 5,000th move over the 50th, on 100 × 100", median(growth), most=1.5),
    ]
    return 0 if all(results) else 1


if __name__ == "__main__":
    sys.exit(main())
