"""Publications that cross from one process to another, over a real Redis."""

import asyncio
import signal

import pytest

from tests.stack import store
from tests.stack.viewer import EASY_TOP3, Viewer, run, until

PUBLISH = f"""
from django.utils.safestring import mark_safe
from live.publishing import publish
publish("{EASY_TOP3}", mark_safe("from a command"))
"""


@pytest.fixture
def site(start_site, redis):
    # By name, because looking one up is what fails while Python exits.
    return start_site(REDIS_URL=redis.url.replace("127.0.0.1", "localhost"))


async def hear_a_command(site, viewer):
    await asyncio.to_thread(store.run_python, site, PUBLISH)
    assert await viewer.hear() == "from a command"


def test_a_command_reaches_viewers_and_does_so_again_after_redis_has_hung(site, redis):
    async def watch():
        async with Viewer(site.url, EASY_TOP3) as viewer:
            snapshot = viewer.html
            await hear_a_command(site, viewer)
            assert await viewer.hear() == snapshot

            redis.process.send_signal(signal.SIGSTOP)
            try:
                await asyncio.to_thread(store.run_python, site, PUBLISH)
                await until(lambda: "Cannot hear other processes" in site.log.read_text())
            finally:
                redis.process.send_signal(signal.SIGCONT)
            await until(lambda: "Hearing other processes again" in site.log.read_text())
            await hear_a_command(site, viewer)

    run(watch())
    assert "Traceback" not in site.log.read_text()
