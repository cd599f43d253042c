"""Changes that cross from one process to another, over a real Redis."""

import asyncio
import signal

import pytest

from tests.stack import store
from tests.stack.viewer import EASY_TOP3, Viewer, run, until

WIN = """
import sys, django
django.setup()
from games.tests import playing
from tests.cast import make_player
playing.won_game(make_player(sys.argv[1]), 20_000)
"""


@pytest.fixture
def site(start_site, redis):
    # By name, because looking one up is what fails while Python exits.
    return start_site(REDIS_URL=redis.url.replace("127.0.0.1", "localhost"))


async def hear_a_command(site, viewer, name):
    await asyncio.to_thread(store.run_python, site, WIN, name)
    await viewer.see(f"/players/{name}/")


def test_a_command_reaches_viewers_and_does_so_again_after_redis_has_hung(site, redis):
    async def watch():
        async with Viewer(site.url, EASY_TOP3) as viewer:
            await hear_a_command(site, viewer, "ada")

            redis.process.send_signal(signal.SIGSTOP)
            try:
                await asyncio.to_thread(store.run_python, site, WIN, "bea")
                await until(lambda: "Cannot hear other processes" in site.log.read_text())
            finally:
                redis.process.send_signal(signal.SIGCONT)
            await until(lambda: "Hearing other processes again" in site.log.read_text())
            await viewer.see("/players/bea/")
            await hear_a_command(site, viewer, "cyd")

    run(watch())
    assert "Traceback" not in site.log.read_text()
