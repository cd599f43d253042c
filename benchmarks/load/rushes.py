"""What one kind of heavy work costs the players who have no part in it."""

import asyncio
import gzip
import re
import sys
import time
import urllib.request
from contextlib import closing
from datetime import UTC, datetime, timedelta
from itertools import cycle
from statistics import median

from accounts.limits import API_REQUESTS
from benchmarks.load.rig import Period, Rig, ms, p99
from games.engine import LEVELS
from games.imports.tests.files import won_file
from sweeper_site.community.webhooks.tests.receiver import Receiver
from tests.bot import Bot
from tests.stack import store

MOST_OVER_CALM = 10
MOST_FOR_SIGN_UPS, MOST_FOR_AN_EXPORT = 6, 3
MOST_FOR_AN_IMPORT = 3
MOST_FOR_AN_API_CLIENT = 3
RESTARTERS, RELOADERS = 10, 6
HANGING_WEBHOOKS, MOST_FOR_WEBHOOKS = 10, 3
_FETCHED_BY_A_REPLAY = re.compile(
    r'data-moves="([^"]+)"|hx-get="([^"]+)"\s+hx-trigger="(?:load|revealed)'
)

_ADD_WEBHOOK = """
    INSERT INTO webhooks_webhook
        (address, format, topics, language, secret, answer, news_since, due_at)
    VALUES ('{0}', 'json', '["record", "daily", "tournament", "case"]', 'en', 'whsec_AAAA', '',
        '{1:%Y-%m-%d %H:%M:%S}', '{1:%Y-%m-%d %H:%M:%S}')
"""
_SIGN_UP_AT_ONCE = """
import sys
from concurrent.futures import ThreadPoolExecutor
from tests.stack.forms import sign_up
url, prefix, count = sys.argv[1], sys.argv[2], int(sys.argv[3])
print(flush=True)
input()
list(ThreadPoolExecutor(count).map(lambda n: sign_up(url, f"{prefix}{n}"), range(count)))
print(flush=True)
"""


async def sign_ups(options):
    """Others' moves while a class signs up at once."""

    async def sign_up(pupils):
        pupils.stdin.write(b"\n")
        assert await pupils.stdout.readline(), "A sign-up failed."

    with Rig() as rig:
        classes = [
            await _gather_class(rig.site.url, f"class{number}pupil", options.pupils)
            for number in range(options.rounds)
        ]
        return await _against_calm(rig, options, lambda: sign_up(classes.pop()), MOST_FOR_SIGN_UPS)


async def restarts(options):
    """Others' moves while ten players start Hard games and click once, as fast as they may."""

    async def keep_restarting(cookie):
        end = time.monotonic() + options.seconds
        async with Bot(rig.site.url, cookie, "hard") as bot:
            while time.monotonic() < end:
                bot.status = "idle"
                for _ in range(2):
                    await bot.take(bot.next_step())

    def rush():
        # New players each round, so that every round has its opening burst.
        return asyncio.gather(*(keep_restarting(cookies.pop()) for _ in range(RESTARTERS)))

    with Rig() as rig:
        names = [f"restarter{number}" for number in range(RESTARTERS * options.rounds)]
        cookies = store.sign_in_new_players(rig.site, names)
        return await _against_calm(rig, options, rush)


async def replays(options):
    """Others' moves while six tabs keep reloading a long replay, with no browser cache."""

    def keep_reloading(game):
        end = time.monotonic() + options.seconds
        while time.monotonic() < end:
            _load_replay(rig.site, game)

    def rush():
        game = games.pop()
        return asyncio.gather(*(asyncio.to_thread(keep_reloading, game) for _ in range(RELOADERS)))

    with Rig() as rig:
        store.sign_in_new_players(rig.site, ["ada"])
        # A game for each round, so that every round pays for building its replay.
        games = _store(rig, *[f"lost_game('ada', LARGE, {options.moves})"] * options.rounds)
        return await _against_calm(rig, options, rush)


async def export(options):
    """Others' moves while a player with a long history downloads it."""
    with Rig() as rig:
        (cookie,) = store.sign_in_new_players(rig.site, ["ada"])
        _store(rig, f"many_games('ada', {options.games})")
        sizes = []

        def download():
            sizes.append(len(_fetch(rig.site, "/account/export/", cookie)))

        holds = await _against_calm(
            rig, options, lambda: asyncio.to_thread(download), MOST_FOR_AN_EXPORT
        )
        memory = rig.process.memory_info().rss
        print(f"{sizes[0] / 1e6:.1f} MB of JSON; the site's memory is {memory / 1e6:.0f} MB")
        return holds


async def imports(options):
    """Others' moves while a player imports Hard wins of about 60 KB, as the page sends them."""
    files = [won_file(LEVELS["hard"], seed, pointer_moves=30) for seed in range(options.files)]

    def import_all(cookie):
        for content in files:
            assert b"The game is imported." in _upload(rig.site, cookie, content)

    with Rig() as rig:
        # A player for each round, to whom every file is new.
        names = [f"importer{number}" for number in range(options.rounds)]
        cookies = store.sign_in_new_players(rig.site, names)
        return await _against_calm(
            rig, options, lambda: asyncio.to_thread(import_all, cookies.pop()), MOST_FOR_AN_IMPORT
        )


async def api(options):
    """Others' moves while a client at the API's rate limit reads lists and the longest game."""

    def keep_reading():
        start, gap = time.monotonic(), API_REQUESTS.seconds / API_REQUESTS.most
        for number in range(1, round(options.seconds / gap) + 1):
            _fetch(rig.site, f"/api/v1/{next(endpoints)}")
            time.sleep(max(start + number * gap - time.monotonic(), 0))

    with Rig() as rig:
        store.sign_in_new_players(rig.site, ["ada"])
        long = f"lost_game('ada', LARGE, {options.moves})"
        game, _ = _store(rig, long, "many_games('ada', 200)")
        lists = ["rankings?limit=100", "players/ada/games?limit=100", "players/champion1", "feed"]
        endpoints = cycle([*lists, f"games/{game}"])
        return await _against_calm(
            rig, options, lambda: asyncio.to_thread(keep_reading), MOST_FOR_AN_API_CLIENT
        )


async def webhooks(options):
    """Others' moves while webhooks post the day's records to a receiver that hangs."""

    def store_quietly(*statements):
        # Starting Django, or waiting for the disk with the lock held, would itself be a rush.
        with closing(store.connect(rig.site)) as database:
            database.executescript(
                ";".join(["PRAGMA synchronous = OFF; BEGIN IMMEDIATE", *statements, "COMMIT"])
            )

    async def rush():
        posts = len(receiver.posts)
        add = _ADD_WEBHOOK.format(receiver.address, datetime.now(UTC) - timedelta(hours=1))
        await asyncio.to_thread(store_quietly, *[add] * options.webhooks)
        await asyncio.sleep(options.seconds)
        await asyncio.to_thread(
            store_quietly, "DELETE FROM webhooks_webhook", "DELETE FROM webhooks_delivery"
        )
        assert len(receiver.posts) > posts, "Nothing was posted."

    with Receiver(hangs=True) as receiver, Rig() as rig:
        return await _against_calm(rig, options, rush, MOST_FOR_WEBHOOKS)


async def replay_cpu(options):
    """The serving process's CPU for a reload of a long replay, over a 200-move Hard game's."""
    with Rig() as rig:
        store.sign_in_new_players(rig.site, ["ada"])
        games = _store(
            rig, "lost_game('ada', 'hard', 200)", f"lost_game('ada', LARGE, {options.moves})"
        )
        spent = dict.fromkeys(games, 0)
        # The first round, which builds each replay, is not a reload.
        for is_counted in [False] + [True] * options.rounds:
            for game in games:
                before = sum(rig.process.cpu_times()[:2])
                for _ in range(5):
                    _load_replay(rig.site, game)
                spent[game] += (sum(rig.process.cpu_times()[:2]) - before) * is_counted
    ordinary, long = (seconds / options.rounds / 5 for seconds in spent.values())
    print(f"With no browser cache: {ms(long)} for {options.moves} moves, against {ms(ordinary)}")
    print(f"Ratio: {long / ordinary:.1f} × (at most 3)")
    return long / ordinary <= 3


async def _against_calm(rig, options, rush, most=MOST_OVER_CALM):
    await rig.add_players(options.players[0])
    await rig.add_viewers(options.viewers)
    pairs, ratios = [], []
    async with rig.playing():
        for _ in range(options.rounds):
            with Period(rig) as calm:
                await asyncio.sleep(options.seconds)
            with Period(rig) as busy:
                await rush()
            pairs.append((calm, busy))
            # So that moves which the rush has held up are not counted as calm.
            await asyncio.sleep(1)
    for calm, busy in pairs:
        without, during = p99(rig.latencies(calm)), p99(rig.latencies(busy))
        ratios.append(during / without)
        print(
            f"A rush of {busy.seconds:.1f} s: p99 {ms(during)},"
            f" against {ms(without)} without: {ratios[-1]:.1f} ×"
        )
    print(f"Median: {median(ratios):.1f} × (at most {most}), {rig.errors()} errors")
    return median(ratios) <= most and not rig.errors()


async def _gather_class(url, prefix, count):
    """A process whose pupils all sign up when it reads a line. It writes one when they are in."""
    command = (sys.executable, "-c", _SIGN_UP_AT_ONCE, url, prefix, str(count))
    pipe = asyncio.subprocess.PIPE
    pupils = await asyncio.create_subprocess_exec(*command, stdin=pipe, stdout=pipe)
    await pupils.stdout.readline()
    return pupils


def _store(rig, *calls):
    """Make these calls of benchmarks.load.history in the site's database, and give the results."""
    code = "import django; django.setup(); from benchmarks.load.history import *"
    return store.run_python(rig.site, f"{code}; print({', '.join(calls)})").split()


def _load_replay(site, game):
    """The page, and what it fetches by itself."""
    page = _fetch(site, f"/games/{game}/").decode()
    addresses = ["".join(groups) for groups in _FETCHED_BY_A_REPLAY.findall(page)]
    assert addresses, "The replay's page has changed."
    for address in addresses:
        _fetch(site, address)


def _upload(site, cookie, content):
    token, boundary = "x" * 32, "end-of-this-part"
    body = (
        f'--{boundary}\r\nContent-Disposition: form-data; name="one_by_one"\r\n\r\n\r\n'
        f'--{boundary}\r\nContent-Disposition: form-data; name="replays"; filename="a.evf"\r\n\r\n'
    ).encode()
    body += content + f"\r\n--{boundary}--\r\n".encode()
    headers = {
        "Cookie": f"{cookie}; sweeper_csrftoken={token}",
        "X-CSRFToken": token,
        "Content-Type": f"multipart/form-data; boundary={boundary}",
    }
    request = urllib.request.Request(f"{site.url}/import/", body, headers)
    with urllib.request.urlopen(request, timeout=300) as answer:
        return answer.read()


def _fetch(site, address, cookie=""):
    headers = {"Cookie": cookie, "Accept-Encoding": "gzip"}
    request = urllib.request.Request(site.url + address, headers=headers)
    with urllib.request.urlopen(request, timeout=300) as answer:
        body = answer.read()
        return gzip.decompress(body) if answer.headers["Content-Encoding"] else body
