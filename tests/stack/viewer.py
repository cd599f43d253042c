"""Someone who watches one live topic over a real socket."""

import asyncio
import json

from tests.bot import open_socket

PATIENCE_SECONDS = 45
EASY_TOP3 = "top3.easy.classic.all.any"


def run(coroutine):
    return asyncio.run(asyncio.wait_for(coroutine, PATIENCE_SECONDS))


class Viewer:
    """Entering waits for the first snapshot. `html` is the last that it has heard."""

    def __init__(self, url, topic, **options):
        self.url, self.topic, self.options = url, topic, options

    async def __aenter__(self):
        self.socket = await open_socket(self.url, "/ws/live/", **self.options)
        await self.socket.send(json.dumps({"watch": [self.topic]}))
        await self.hear()
        return self

    async def __aexit__(self, *_):
        await self.socket.close()

    async def hear(self):
        while not (news := json.loads(await self.socket.recv())):
            pass  # A heartbeat.
        self.html = news[self.topic]
        return self.html

    async def see(self, text):
        while text not in self.html:
            await self.hear()


async def until(holds):
    while not holds():
        await asyncio.sleep(0.02)
