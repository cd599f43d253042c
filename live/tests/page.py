"""A page's live socket, for tests."""

import asyncio
import functools
import json

from live import consumer


def in_a_loop(test):
    @functools.wraps(test)
    def run(**fixtures):
        asyncio.run(asyncio.wait_for(test(**fixtures), 20))

    return run


class Page:
    """The browser's end of a socket."""

    def __init__(self, *watched, cookie=""):
        self.sent, self.received = asyncio.Queue(), asyncio.Queue()
        scope = {"type": "websocket", "headers": [(b"cookie", cookie.encode())]}
        self.task = asyncio.create_task(consumer.application(scope, self.sent.get, self._take))
        self.sent.put_nowait({"type": "websocket.connect"})
        if watched:
            self.watch(*watched)

    async def _take(self, event):
        if event["type"] != "websocket.accept":
            self.received.put_nowait(event.get("code") or json.loads(event["text"]))

    def watch(self, *names):
        self.say(text=json.dumps({"watch": names}))

    def say(self, **content):
        self.sent.put_nowait({"type": "websocket.receive", **content})

    async def hear(self):
        """The next message, or the code with which the socket was closed."""
        return await self.received.get()

    async def leave(self):
        self.sent.put_nowait({"type": "websocket.disconnect", "code": 1001})
        await self.task


async def watching(topic):
    page = Page(topic)
    assert topic in await page.hear()
    return page
