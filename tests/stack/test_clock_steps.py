"""When the wall clock steps, play goes on, and no time comes out shorter than it was."""

import asyncio
import time
from datetime import timedelta

import pytest
from django.utils import timezone

from tests.bot import Bot
from tests.stack import store
from tests.stack.stepped_clock import SteppedSite


@pytest.mark.parametrize(("seconds", "restarts"), [(3600, False), (4, True)])
def test_a_step_back_stops_no_move_and_shortens_no_game(tmp_path, seconds, restarts):
    with SteppedSite(tmp_path, noticeably=True) as site:
        (cookie,) = store.sign_in_new_players(site, ["ada"])

        async def play():
            async with Bot(site.url, cookie, "hard") as bot:
                await bot.take(bot.next_step())
                first_sent = time.monotonic()
                await bot.take(bot.move("reveal", 0))
                started = time.monotonic()
                site.set_clock(timezone.now() - timedelta(seconds=seconds))
                if restarts:
                    await asyncio.to_thread(site.kill)
                    await asyncio.to_thread(site.start)
                await asyncio.sleep(0.3)
                least = time.monotonic() - started
                await bot.take(bot.move("flag", bot.tiles.index("hidden")))
                [(ms,)] = store.query(site, "SELECT time_ms FROM games_game")
                assert least - 0.05 <= ms / 1000 <= time.monotonic() - first_sent + 0.05
                bot.status = "idle"
                assert (await bot.take(bot.next_step()))["status"] == "ready"
                assert bot.refusals == []

        asyncio.run(play())
