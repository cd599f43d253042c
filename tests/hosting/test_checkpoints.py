import asyncio
import time

from tests.bot import Bot
from tests.site import Site
from tests.stack import store


def test_a_game_reaches_the_database_file_while_the_site_runs(tmp_path):
    async def play(bot):
        async with bot:
            await bot.take(bot.next_step())
            deadline = time.monotonic() + 30
            while bot.handle.encode() not in (tmp_path / "sweeper.sqlite3").read_bytes():
                assert time.monotonic() < deadline, "It is still only in the write-ahead log."
                await asyncio.sleep(0.05)

    with Site(tmp_path) as site:
        asyncio.run(play(Bot(site.url, *store.sign_in_new_players(site, ["ada"]))))
