"""Moves while a void has a long history of ratings worked out again, against moves without that.

Forty bots play solo games at 4 moves a second. It exits with 1 if the ratio misses its limit.
"""

import json
import statistics
import sys

from benchmarks import bench_race
from benchmarks.load.rig import p99
from contests.limits import MOST_MEMBERS
from tests.stack import store

MOST_SLOWING = 3

_SET_UP = """
import json, random, sys, time, django
django.setup()
from django.db.models import F
from django.utils import timezone
from leaderboard.ratings.models import Change, Contest, Ledger, Rating
now = timezone.now()
"""
# More than the ticker can work out in one measurement.
_FILL = f"""{_SET_UP}
random.seed(1)
ratings = Rating.objects.bulk_create(Rating() for _ in range(1000))
contests = Contest.objects.bulk_create(Contest(code=str(n), ended_at=now) for n in range(15_000))
Change.objects.bulk_create(
    Change(contest=contest, rating=rating, order=order)
    for contest in contests
    for order, rating in enumerate(random.sample(ratings, 4))
)
Ledger.objects.create(pk=1)
"""
_REPLAY = f"""{_SET_UP}
Ledger.objects.update(done_until=0, revision=F("revision") + 1, due_at=now)
print(time.time())
"""
_STOP = f"""{_SET_UP}
done = Change.objects.filter(contest__lte=Ledger.objects.get().done_until).count()
last = Contest.objects.latest("pk").pk
Ledger.objects.update(done_until=last, revision=F("revision") + 1)
print(json.dumps([done, done < Change.objects.count(), time.time()]))
"""


async def slow_move_ms(site, start, seconds):
    _, bots, _ = await bench_race.play(site, start, seconds)
    return p99([1000 * waited for bot in bots for _, waited in bot.latencies])


async def measure(site, rounds, seconds):
    names = [f"player{number}" for number in range(MOST_MEMBERS)]
    cookies = dict(zip(names, store.sign_in_new_players(site, names), strict=True))
    store.run_python(site, _FILL)
    ratios = []
    for _ in range(rounds):
        calm = await slow_move_ms(site, bench_race.begin(site, cookies, "solo"), seconds)
        start = bench_race.begin(site, cookies, "solo")
        began = float(store.run_python(site, _REPLAY))
        busy = await slow_move_ms(site, start, seconds)
        done, was_busy, ended = json.loads(store.run_python(site, _STOP))
        assert was_busy, "The replay ended before the moves did: use fewer --seconds."
        ratios.append(busy / calm)
        print(
            f"A move's p99: {busy:.1f} ms during a replay, {calm:.1f} ms without."
            f" It worked out {done / (ended - began):.0f} players' results a second."
        )
    ratio = statistics.median(ratios)
    print(f"Median ratio: {ratio:.2f} (limit {MOST_SLOWING})")
    return ratio <= MOST_SLOWING


if __name__ == "__main__":
    sys.exit(bench_race.main(__doc__, measure, seconds=6))
