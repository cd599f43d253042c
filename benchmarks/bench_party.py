"""A party from `sweeper party`: a move against a solo move, and how soon the screen shows it.

Forty guests join at once from one address, by the real forms and within the real limits. They play
rounds of Hard as the bots of bench_race do, with the screen and the host's page open. Solo games
take turns with the rounds. It exits with 1 if a figure misses its target.
"""

import re
import sys
import time
from concurrent.futures import ThreadPoolExecutor

from benchmarks import bench_race
from benchmarks.bench_race import LEVEL, Start
from contests.limits import COUNTDOWN, MOST_MEMBERS
from tests.stack import store
from tests.stack.forms import Browser
from tests.stack.party import PARTY_COMMAND, become_host, join, printed_paths

_GAME = "SELECT handle, mines, tiles FROM games_game WHERE public_id = '{}'"


def topics_in(page):
    return re.findall(r'data-live="([^"]+)"', page.text)


class Room:
    def __init__(self, site, rounds):
        self.path, link = printed_paths(site)
        self.host, self.projector = become_host(site, link), Browser(site.url)
        self.host.post(f"{self.path}options/", level=LEVEL.slug, rounds=rounds)
        self.names = [f"guest{number}" for number in range(MOST_MEMBERS)]
        self.guests = self._all_at_once(
            "joined", lambda name: join(site, self.path, name), self.names
        )

    def next_round(self, site, _members):
        self.host.post(f"{self.path}end-round/")
        hosts_page = self.host.post(f"{self.path}start/")
        pages = self._all_at_once(
            "had their boards", lambda guest: guest.get(self.path), self.guests
        )
        public_ids = [re.search(r'data-game="(\w+)"', page.text)[1] for page in pages]
        (screen,) = topics_in(self.projector.get(f"{self.path}screen/"))
        return Start(
            {name: guest.cookie for name, guest in zip(self.names, self.guests, strict=True)},
            [store.query(site, _GAME.format(public_id))[0] for public_id in public_ids],
            topics_in(pages[0])[0],
            COUNTDOWN.seconds,
            (
                (screen, self.projector.cookie),
                *((topic, self.host.cookie) for topic in topics_in(hosts_page)),
            ),
        )

    def _all_at_once(self, done, action, items):
        started = time.monotonic()
        with ThreadPoolExecutor(len(items)) as threads:
            results = list(threads.map(action, items))
        print(f"{len(items)} guests {done} in {time.monotonic() - started:.1f} s.")
        return results


async def measure(site, rounds, seconds):
    return await bench_race.measure(site, rounds, seconds, Room(site, rounds).next_round)


if __name__ == "__main__":
    sys.exit(bench_race.main(__doc__, measure, PARTY_COMMAND, seconds=8))
