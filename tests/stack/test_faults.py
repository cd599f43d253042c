"""Whatever fails, no move or win that was acknowledged is lost, and none is stored twice."""

import asyncio
import contextlib

import psutil
import pytest

from tests.bot import Bot, read_receipt
from tests.site import Site
from tests.stack import store, with_faults
from tests.stack.viewer import EASY_TOP3, Viewer, run, until


def make_bots(sites, count):
    cookies = store.sign_in_new_players(sites[0], [f"bot{number}" for number in range(count)])
    return [Bot(sites[n % len(sites)].url, cookie, seed=n) for n, cookie in enumerate(cookies)]


@contextlib.asynccontextmanager
async def playing(bots):
    """The bots play fast, from before the block until each has moved again after it."""
    enough = asyncio.Event()
    async with asyncio.TaskGroup() as games:
        for bot in bots:
            games.create_task(bot.play(enough, moves_per_second=28))
        await progress(bots)
        yield
        await progress(bots)
        await until(lambda: any(bot.wins for bot in bots))
        enough.set()
    for bot in bots:
        await bot.socket.close()


async def progress(bots):
    goals = {bot: len(bot.latencies) + 10 for bot in bots}
    await until(lambda: all(len(bot.latencies) >= goal for bot, goal in goals.items()))


@pytest.fixture(params=["SQLite", "PostgreSQL"])
def site(request, start_site):
    if request.param == "SQLite":
        return start_site()
    return start_site(DATABASE_URL=request.getfixturevalue("postgres").new_database())


def test_kill_9_under_load(site):
    bots = make_bots([site], 16)

    async def play():
        async with playing(bots):
            await until(lambda: any(bot.wins for bot in bots))
            await asyncio.to_thread(site.kill)
            await asyncio.to_thread(site.start)

    run(play())
    assert all(bot.lost_sockets for bot in bots)
    store.check_all_stored_once(site, bots)


@pytest.mark.parametrize("fault", ["command", "commit", "kill"])
def test_a_fault_in_the_middle_of_a_batch(tmp_path, fault):
    with Site(tmp_path, with_faults.COMMAND, SWEEPER_FAIR_PLAY="0") as site:
        bots, order = make_bots([site], 8), tmp_path / "fault"

        async def play():
            async with playing(bots):
                (tmp_path / "draft").write_text(fault)
                (tmp_path / "draft").rename(order)
                await until(lambda: not order.exists())
                if fault == "kill":
                    await asyncio.to_thread(site.process.wait)
                    await asyncio.to_thread(site.start)

        run(play())
        store.check_all_stored_once(site, bots)
    refused = [refusal["code"] for bot in bots for refusal in bot.refusals]
    assert all(bool(bot.lost_sockets) == (fault == "kill") for bot in bots)
    assert refused == ([] if fault == "kill" else ["not-stored"])


def test_a_postgresql_restart_under_load(start_pair, postgres):
    sites = start_pair()
    bots = make_bots(sites, 8)

    async def play():
        async with playing(bots):
            await asyncio.to_thread(postgres.stop)
            try:
                await until(lambda: any(bot.refusals for bot in bots))
            finally:
                await asyncio.to_thread(postgres.start)

    run(play())
    assert {refusal["code"] for bot in bots for refusal in bot.refusals} == {"not-stored"}
    assert not any(bot.lost_sockets for bot in bots)
    store.check_all_stored_once(sites[0], bots)


def test_without_redis_games_go_on_and_the_top_3_catches_up_when_it_returns(start_pair, redis):
    here, there = start_pair()
    first, second = bots = make_bots([here], 2)

    async def play():
        async with Viewer(here.url, EASY_TOP3) as near, Viewer(there.url, EASY_TOP3) as far:
            redis.stop()
            async with first:
                await first.win()
            await near.see("bot0")
            await until(lambda: "Cannot hear other processes" in there.log.read_text())
            redis.start()
            await far.see("bot0")
            async with second:
                await second.win()
            await far.see("bot1")

    run(play())
    assert [(bot.refusals, bot.lost_sockets) for bot in bots] == [([], 0), ([], 0)]
    store.check_all_stored_once(here, bots)


def test_every_move_sent_to_two_processes_at_once_counts_once(start_pair):
    here, there = start_pair()
    (cookie,) = store.sign_in_new_players(here, ["ada"])
    bot, twin = Bot(here.url, cookie), Bot(there.url, cookie)

    async def play():
        async with bot, twin:
            while len(bot.wins) < 2:
                step = bot.next_step()
                await asyncio.gather(bot.take(step), twin.take(step))
                assert (twin.status, twin.tiles) == (bot.status, bot.tiles)

    run(play())
    store.check_all_stored_once(here, [bot])
    assert store.query(here, "SELECT count(*) FROM games_game") == [(bot.games,)]


@contextlib.contextmanager
def refusing_writes(site):
    """PostgreSQL turns read-only, as a standby is. SQLite finds that no file can grow."""
    if url := site.env.get("DATABASE_URL"):
        name = url.rpartition("/")[2]
        others = f"pg_stat_activity WHERE datname = '{name}' AND pid != pg_backend_pid()"
        with store.connect(site) as admin:
            admin.execute(f"ALTER DATABASE {name} SET default_transaction_read_only = on")
            admin.execute(f"SELECT pg_terminate_backend(pid, 5000) FROM {others}")
            yield
            admin.execute(f"ALTER DATABASE {name} RESET default_transaction_read_only")
            admin.execute(f"SELECT pg_terminate_backend(pid, 5000) FROM {others}")
    else:
        process = psutil.Process(site.process.pid)
        usual = process.rlimit(psutil.RLIMIT_FSIZE)
        process.rlimit(psutil.RLIMIT_FSIZE, (0, usual[1]))
        yield
        process.rlimit(psutil.RLIMIT_FSIZE, usual)


def test_a_move_that_cannot_be_written_is_not_acknowledged_and_the_player_is_told(site):
    (bot,) = make_bots([site], 1)

    async def play():
        async with bot:
            await bot.take(bot.next_step())
            await bot.take(bot.move("flag", 0))
            step = bot.move("flag", 1)
            with refusing_writes(site):
                for _ in range(2):
                    await bot.socket.send(bot.message(step))
                    reply = await bot.socket.recv()
                    assert "ack" not in read_receipt(reply)
                    assert "cannot store" in bot.hear(step, reply)["refusal"]["text"]
                store.check_all_stored_once(site, [bot])
            await bot.take(step)

    run(play())
    assert bot.moves[bot.handle] == [("flag", 0), ("flag", 1)]
    store.check_all_stored_once(site, [bot])


def test_a_win_is_not_acknowledged_until_its_score_is_stored(site):
    (bot,) = make_bots([site], 1)

    def rename(old, new):
        with contextlib.closing(store.connect(site)) as admin:
            admin.execute(f"ALTER TABLE {old} RENAME TO {new}")

    async def play():
        async with bot:
            rename("leaderboard_score", "out_of_reach")
            winning = asyncio.create_task(bot.win())
            await until(lambda: bot.refusals or winning.done())
            assert not bot.wins
            rename("out_of_reach", "leaderboard_score")
            await winning

    run(play())
    store.check_all_stored_once(site, [bot])
