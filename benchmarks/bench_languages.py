"""What other languages cost: a top-3 change in four, and a move in Chinese."""

import argparse
import asyncio
import sys
from random import Random
from statistics import median

from benchmarks.bench_move import Meter, exchange
from benchmarks.load.rig import Rig
from benchmarks.play.rig import plan_newest_game, report, running_site
from games import limits
from tests.bot import Bot, open_socket
from tests.stack import store

LANGUAGES = ("en", "es", "de", "zh-hans")
# Longer than the wait between two reads of a topic, which is not what is measured.
SECONDS_BETWEEN_CHANGES = 0.5


async def broadcasts(one, four, viewers, changes):
    """The seconds until the last viewer has a change, on two sites that take turns."""
    await one.crowd.arrive(one.sites, viewers)
    await four.crowd.arrive(four.sites, viewers, LANGUAGES)
    seconds = {one: [], four: []}
    for _ in range(2 + changes):
        for rig, taken in seconds.items():
            await asyncio.sleep(SECONDS_BETWEEN_CHANGES)
            taken.append(await rig.broadcast())
    return median(seconds[one][2:]), median(seconds[four][2:])


async def cost_of_a_move(site, meter, cookie, language, random):
    """The server's CPU time for each move of a Hard game that is played to its win, in ms."""
    async with Bot(site.url, cookie, "hard", language=language) as bot:
        await bot.take(bot.next_step())
        await bot.take(bot.move("reveal", random.randrange(480)))
    moves = plan_newest_game(site, random)

    async def make(move):
        step = bot.move(*move[:2])
        assert "refusal" not in bot.hear(step, await exchange(bot.socket, bot.message(step)))

    # A socket for each part of the game, so that the limit on a connection's moves is not met.
    spent, size = 0, limits.MOVES.burst - 1
    for part in (moves[start : start + size] for start in range(0, len(moves), size)):
        async with bot:
            spent += await meter.ms_each(make, part) * len(part)
    assert bot.status == "won"
    return spent / len(moves)


async def moves(site, games):
    """The two languages take turns. The first game in each warms the server up."""
    random, costs = Random(1), {"en": [], "zh-hans": []}
    cookies = store.sign_in_new_players(site, [f"player{n}" for n in range(2 * games + 2)])
    async with open_socket(site.url, "/ws/cpu/") as socket:
        while cookies:
            for language, each in costs.items():
                cookie = cookies.pop()
                each.append(await cost_of_a_move(site, Meter(socket), cookie, language, random))
    return median(costs["en"][1:]), median(costs["zh-hans"][1:])


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--quick", action="store_true", help="fewer viewers, changes and games")
    parser.add_argument("--viewers", type=int, help="5,000, or 400 with --quick")
    options = parser.parse_args()
    viewers, changes, games = (400, 4, 2) if options.quick else (5000, 20, 20)
    viewers = options.viewers or viewers
    with Rig() as one, Rig() as four:
        in_one, in_four = asyncio.run(broadcasts(one, four, viewers, changes))
    with running_site() as site:
        english, chinese = asyncio.run(moves(site, games))
    results = [
        report(f"A top-3 change to {viewers:,} viewers in one language", in_one * 1000, unit="ms"),
        report("In four languages", in_four * 1000, unit="ms"),
        report("Four over one", in_four / in_one, most=1.25),
        report("Server CPU for a move in English", english, unit="ms"),
        report("In Chinese", chinese, unit="ms"),
        report("Chinese over English", chinese / english, most=1.1),
    ]
    return 0 if all(results) else 1


if __name__ == "__main__":
    sys.exit(main())
