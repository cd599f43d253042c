"""Five classes of 40 start a round together, while 300 visitors ask for the landing page.

Each pupil joins by the real form, and then does what their open page does: it hears its game's name
in the party's list, and asks the game's socket for the board. The baseline is the same round with
each pupil loading the party's page instead. Then the standings after round 20 are timed beside
those after round 1. It exits with 1 if a figure misses its target.
"""

import argparse
import asyncio
import contextlib
import json
import re
import statistics
import sys
import tempfile
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from datetime import UTC, datetime
from itertools import count
from urllib.parse import urlencode

from contests.limits import COUNTDOWN, MOST_MEMBERS, MOST_ROUNDS
from tests.bot import open_socket, read_receipt
from tests.site import Site
from tests.stack import store
from tests.stack.forms import PASSWORD, Browser
from tests.stack.party import join
from tests.stack.viewer import Viewer

MOST_GROWTH = 1.2
STANDINGS_READS = 40
PATIENCE_SECONDS = 300

_TOPIC = re.compile(r'id="contest">\s*<div data-live="([^"]+)"')
_numbers = count()


async def get(site, path, cookie=""):
    """The status of a page, once all of it is here. Threads would cost more than the server."""
    reader, writer = await asyncio.open_connection("127.0.0.1", site.port)
    with contextlib.closing(writer):
        headers = (
            f"Host: 127.0.0.1\r\nCookie: {cookie}\r\nAccept-Encoding: gzip\r\nConnection: close"
        )
        writer.write(f"GET {path} HTTP/1.1\r\n{headers}\r\n\r\n".encode())
        return int((await reader.read()).split(maxsplit=2)[1])


class Party:
    def __init__(self, site):
        self.host = Browser(site.url)
        self.host.get("/")
        # The pupils are all the guests that one address may make in an hour.
        name, passwords = f"host{next(_numbers)}", {"password1": PASSWORD, "password2": PASSWORD}
        self.host.post("/accounts/signup/", username=name, email=f"{name}@example.org", **passwords)
        self.path = self.host.post("/party/new/", level="medium", rounds=MOST_ROUNDS).path

    def press(self, button):
        # Behind a crowd, the page that follows may be turned away. The button has done its work.
        self.host.post(f"{self.path}{button}/")


class Pupil:
    def __init__(self, site, party, nickname):
        self.site, self.path, self.handle = site, party.path, None
        self.browser = join(site, party.path, nickname)
        page = self.browser.get(party.path).text
        self.viewer = Viewer(site.url, _TOPIC.search(page)[1], cookie=self.browser.cookie)
        own = re.search(r'data-own="(\d+)"', page)[1]
        self.own_row = re.compile(rf'data-player="{own}" data-handle="(\w+)"')

    async def open_page(self, sockets):
        await sockets.enter_async_context(self.viewer)
        opening = open_socket(self.site.url, "/ws/play/", self.browser.cookie)
        self.socket = await sockets.enter_async_context(opening)
        await self._ask(waits=True)

    async def by_socket(self):
        """When the board was here, and when its first tiles were."""
        await self._hear_of_a_round()
        receipt = await self._ask(game=self.handle)
        arrived = time.time()
        while "startsIn" in receipt:
            await asyncio.sleep(receipt["startsIn"] / 1000)
            receipt = await self._ask(game=self.handle)
        assert (receipt["game"]["handle"], receipt["status"]) == (self.handle, "playing")
        return arrived, time.time()

    async def by_page(self):
        await self._hear_of_a_round()
        while await get(self.site, self.path, self.browser.cookie) != 200:
            await asyncio.sleep(1)
        return time.time(), None

    async def _hear_of_a_round(self):
        while not (row := self.own_row.search(await self.viewer.hear())) or row[1] == self.handle:
            pass
        self.handle = row[1]

    async def _ask(self, **fields):
        await self.socket.send(json.dumps({"epoch": 0, "steps": [], **fields}))
        return read_receipt(await self.socket.recv())


async def visit(site, answers, is_over):
    while not is_over.is_set():
        answers[status := await get(site, "/")] += 1
        if status != 200:
            await asyncio.sleep(1)


async def play_round(site, parties, pupils, way, visitors):
    """Print how the boards came, and give how many were late."""
    answers, is_over = Counter(), asyncio.Event()
    boards = asyncio.gather(*map(way, pupils))
    starts = asyncio.gather(*(asyncio.to_thread(party.press, "start") for party in parties))
    # The crowd is behind the hosts in the queue, so that it is there throughout the countdowns.
    await asyncio.sleep(0.1)
    crowd = asyncio.gather(*(visit(site, answers, is_over) for _ in range(visitors)))
    times = await asyncio.wait_for(boards, PATIENCE_SECONDS)
    is_over.set()
    await asyncio.gather(crowd, starts)

    stored = store.query(site, "SELECT handle, started_at FROM games_game")
    zeros = {handle: datetime.fromisoformat(at).replace(tzinfo=UTC) for handle, at in stored}
    late, arrivals, openings = 0, [], []
    for pupil, (arrived, opened) in zip(pupils, times, strict=True):
        zero = zeros[pupil.handle].timestamp()
        late += arrived > zero
        arrivals.append(arrived - zero + COUNTDOWN.seconds)
        openings += [opened - zero] if opened else []
    print(
        f"{way.__name__.replace('_', ' ').capitalize()}, {visitors} visitors:"
        f" {late} of {len(pupils)} boards late. From the countdown's start: median"
        f" {statistics.median(arrivals):.2f} s, last {max(arrivals):.2f} s."
    )
    if openings:
        print(f"  The first tiles showed at most {1000 * max(openings):.0f} ms after its end.")
    if visitors:
        print(f"  Landing pages by status: {dict(answers)}")
    for party in parties:
        await asyncio.to_thread(party.press, "end-round")
    return late


async def measure_starts(site, parties, pupils, visitors):
    asyncio.get_running_loop().set_default_executor(ThreadPoolExecutor(len(parties)))
    async with contextlib.AsyncExitStack() as sockets:
        for pupil in pupils:
            await pupil.open_page(sockets)
        await play_round(site, parties, pupils, Pupil.by_socket, 0)
        late = await play_round(site, parties, pupils, Pupil.by_socket, visitors)
        await play_round(site, parties, pupils, Pupil.by_page, visitors)
    print(f"Late by socket: {late} (target: none)")
    return late == 0


def measure_standings(site, pupils):
    addresses = []
    for rounds in (1, MOST_ROUNDS):
        party = Party(site)
        for number, pupil in enumerate(pupils):
            page = pupil.browser.post(party.path, nickname=f"pupil{number}")
        for _ in range(rounds):
            party.press("start")
            party.press("end-round")
        addresses.append(f"/live/?{urlencode({'topic': _TOPIC.search(page.text)[1]})}")

    def seconds(address):
        began = time.perf_counter()
        assert "data-result" in pupils[0].browser.get(address).text
        return time.perf_counter() - began

    pairs = [[seconds(address) for address in addresses] for _ in range(STANDINGS_READS)]
    first, last = (statistics.median(times) for times in zip(*pairs, strict=True))
    print(
        f"The standings of {len(pupils)}: {1000 * first:.1f} ms after round 1, {1000 * last:.1f} ms"
        f" after round {MOST_ROUNDS}, ratio {last / first:.2f} (target: at most {MOST_GROWTH})"
    )
    return last / first <= MOST_GROWTH


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--quick", action="store_true", help="2 classes of 5, and 10 visitors")
    classes, size, visitors = (2, 5, 10) if parser.parse_args().quick else (5, MOST_MEMBERS, 300)
    sys.stdout.reconfigure(line_buffering=True)
    with (
        tempfile.TemporaryDirectory(prefix="sweeper-classes-") as folder,
        Site(folder, DATABASE_URL="", REDIS_URL="") as site,
    ):
        parties = [Party(site) for _ in range(classes)]
        pupils = [Pupil(site, party, f"pupil{n}") for party in parties for n in range(size)]
        is_in_time = asyncio.run(measure_starts(site, parties, pupils, visitors))
        return 0 if measure_standings(site, pupils[:size]) and is_in_time else 1


if __name__ == "__main__":
    sys.exit(main())
