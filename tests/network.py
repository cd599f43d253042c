"""A bad network on loopback, to stand between a browser and the site."""

import asyncio
import threading


class Network:
    """Relays to `site` with a round trip of `rtt` seconds. Browse to its `url`."""

    def __init__(self, site, rtt=0.0, sockets=True):
        self.site_port, self.one_way, self.sockets = site.port, rtt / 2, sockets
        # While False, what the site sends is lost, though what it is sent arrives.
        self.delivers_replies = True
        self.is_down = False
        self.ends = set()
        self.loop = asyncio.new_event_loop()
        self.thread = threading.Thread(target=self.loop.run_forever, daemon=True)
        self.thread.start()
        self.server = self._run(self.loop.create_server(lambda: _BrowserEnd(self), "127.0.0.1", 0))
        self.url = f"http://127.0.0.1:{self.server.sockets[0].getsockname()[1]}"

    def cut(self):
        """Reset every connection, with whatever is in flight, and refuse new ones."""
        self.is_down = True
        self._run(self._on_every_end(lambda end: end.transport.abort()))

    def mend(self):
        self.is_down, self.delivers_replies = False, True

    def go_silent(self):
        """Leave the present connections open, and carry nothing more on them."""
        self._run(self._on_every_end(lambda end: setattr(end, "is_silent", True)))

    def close(self):
        self.loop.call_soon_threadsafe(self.server.close)
        self.cut()
        self.loop.call_soon_threadsafe(self.loop.stop)
        self.thread.join()
        self.loop.close()

    async def _on_every_end(self, action):
        for end in list(self.ends):
            action(end)
        await asyncio.sleep(0)

    def _run(self, coroutine):
        return asyncio.run_coroutine_threadsafe(coroutine, self.loop).result()


class _End(asyncio.Protocol):
    def __init__(self, network, peer=None):
        self.network, self.peer, self.is_silent = network, peer, False

    def connection_made(self, transport):
        self.transport = transport
        self.network.ends.add(self)

    def data_received(self, data):
        if not self.is_silent:
            self.network.loop.call_later(self.network.one_way, self.peer.write, data)

    def write(self, data):
        if not self.transport.is_closing():
            self.transport.write(data)

    def connection_lost(self, error):
        self.network.ends.discard(self)
        if self.peer and not self.is_silent:
            self.network.loop.call_later(self.network.one_way + 0.005, self.peer.transport.close)


class _SiteEnd(_End):
    def data_received(self, data):
        if self.network.delivers_replies:
            super().data_received(data)


class _BrowserEnd(_End):
    def connection_made(self, transport):
        super().connection_made(transport)
        transport.pause_reading()
        self.connecting = self.network.loop.create_task(self._connect())

    async def _connect(self):
        network = self.network
        try:
            if network.is_down:
                raise ConnectionRefusedError
            _, self.peer = await network.loop.create_connection(
                lambda: _SiteEnd(network, self), "127.0.0.1", network.site_port
            )
        except OSError:
            self.transport.abort()
        else:
            self.transport.resume_reading()

    def data_received(self, data):
        if not self.network.sockets and data.startswith(b"GET /ws/"):
            self.transport.abort()
        else:
            super().data_received(data)
