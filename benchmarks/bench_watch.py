"""What watching costs: a move that nobody watches, and one that a thousand do."""

import argparse
import asyncio
import contextlib
import gc
import json
import re
import sys
import time
from pathlib import Path
from random import Random

from benchmarks.load.crowd import Crowd
from benchmarks.load.rig import ms, p99
from benchmarks.play.rig import plan_newest_game, report, running_site
from benchmarks.turns import compare
from tests.bot import Bot
from tests.stack import store

# The last commit without watching.
BEFORE = "dbe5e50"
MOVER = Path(__file__).with_name("mover.py")
# A fast player: 6.5 moves a second, and some within one broadcast of the last.
SECONDS_BETWEEN_MOVES = (0.06, 0.25)
MOVES_A_TURN = 20

_LET_WATCH = """
import django
django.setup()
from django.utils import timezone
from accounts.models import Player
from games import topics
from games.watching import switch
switch.turn_on(player := Player.objects.get(username="watched"), timezone.now())
print(topics.of_player(player.pk))
"""
_SHOWN = re.compile(r'data-tiles="([^"]+)".*data-last="(\d+)"')


class Player:
    """Notes when each move was sent, how long its answer took, and what it makes watchers see."""

    def __init__(self, site, cookie):
        self.site, self.random = site, Random(1)
        self.bot = Bot(site.url, cookie, "hard")
        self.plan, self.sent, self.waits, self.shown = [], [], [], []

    async def play(self, count):
        for _ in range(count):
            if not self.plan:
                await self._begin()
            await asyncio.sleep(self.random.uniform(*SECONDS_BETWEEN_MOVES))
            action, tile, _ = self.plan.pop(0)
            self.sent.append(sent := time.monotonic())
            await self.bot.take(self.bot.move(action, tile))
            self.waits.append(time.monotonic() - sent)
            looks = ({"hidden": ".", "flag": "F"}.get(look, look) for look in self.bot.tiles)
            self.shown.append(("".join(looks), str(tile)))

    async def _begin(self):
        await self.bot.take(self.bot.next_step())
        await self.bot.take(self.bot.move("reveal", self.random.randrange(480)))
        self.plan = plan_newest_game(self.site, self.random)


def delays(player, heard):
    """For each move, the time until the last watcher had it or a later one."""
    # Of two moves that leave the same picture, the earlier, so that no delay is understated.
    numbers = {shown: number for number, shown in reversed(list(enumerate(player.shown)))}
    firsts = [numbers[shown] for shown in player.shown]
    number_of = {}
    for message in {message for messages in heard for _, message in messages}:
        (html,) = json.loads(message).values()
        number_of[message] = numbers.get((found := _SHOWN.search(html)) and found.groups(), -1)
    last = list(player.sent)
    for messages in heard:
        had = 0
        for at, message in messages:
            while had < len(last) and firsts[had] <= number_of[message]:
                last[had], had = max(last[had], at), had + 1
        assert had == len(last), "A watcher never got the last move."
    return [at - sent for at, sent in zip(last, player.sent, strict=True)]


async def with_watchers(site, watchers, moves):
    cookies = store.sign_in_new_players(site, ["alone", "watched"])
    alone, watched = (Player(site, cookie) for cookie in cookies)
    topic = store.run_python(site, _LET_WATCH).strip()
    with contextlib.closing(Crowd(False, topic, keeps_messages=True)) as crowd:
        await crowd.arrive([site], watchers)
        gc.disable()
        for _ in range(moves // MOVES_A_TURN):
            for player in (alone, watched):
                await player.play(MOVES_A_TURN)
                # Neither turn pays for the other's last broadcast.
                await asyncio.sleep(0.3)
        await asyncio.sleep(1)
        return p99(alone.waits), p99(watched.waits), p99(delays(watched, await crowd.messages()))


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("row", nargs="?", choices=("unwatched", "watched"))
    parser.add_argument("--quick", action="store_true", help="small sizes, to see that it runs")
    parser.add_argument("--against", default=BEFORE, metavar="COMMIT")
    parser.add_argument("--watchers", type=int, default=1000)
    parser.add_argument("--moves", type=int, default=200, help="of each of the two players")
    options, results = parser.parse_args(), []
    if options.row != "watched":
        for _, line, ratio in compare(MOVER, options.against, 5 if options.quick else 40):
            results.append(report(line, ratio, most=1.05))
    if options.row != "unwatched":
        watchers, moves = (100, 20) if options.quick else (options.watchers, options.moves)
        with running_site() as site:
            alone, watched, last = asyncio.run(with_watchers(site, watchers, moves))
        line = f"p99 of a move with {watchers} watchers, {ms(watched)}, over {ms(alone)}"
        results.append(report(line, watched / alone, most=2))
        results.append(report("p99 until the last watcher has it", last * 1000, 300, unit="ms"))
    return 0 if all(results) else 1


if __name__ == "__main__":
    sys.exit(main())
