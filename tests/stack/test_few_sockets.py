"""The site on a real select() loop that fails past 512 sockets, as Python's does on Windows."""

import asyncio
import contextlib
import http.client
import resource
import socket
import sys

import pytest
from websockets.exceptions import InvalidStatus

from tests.bot import Bot, open_socket
from tests.site import Site
from tests.stack import store
from tests.stack.viewer import run, until

AS_ON_WINDOWS = """
import selectors

class Selector(selectors.SelectSelector):
    def select(self, timeout=None):
        if len(self.get_map()) > 512:
            raise ValueError("too many file descriptors in select()")
        return super().select(timeout)

selectors.DefaultSelector = selectors.SelectSelector = Selector
from sweeper_site.command_line import main
main()
"""


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    usual, most = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (max(usual, 1024), most))
    with Site(tmp_path_factory.mktemp("site"), (sys.executable, "-c", AS_ON_WINDOWS)) as site:
        yield site
    assert "only 512 sockets" in site.log.read_text()
    assert "Traceback" not in site.log.read_text()


def ask(connection):
    connection.sendall(b"GET /healthz HTTP/1.1\r\nHost: localhost\r\n\r\n")
    with http.client.HTTPResponse(connection) as response:
        response.begin()
        return response.status, response.read().decode()


def connect(site):
    return socket.create_connection(("127.0.0.1", site.port), timeout=30)


def has_room(site):
    with connect(site) as connection, contextlib.suppress(ConnectionError):
        return ask(connection)[0] == 200
    return False


def test_too_many_connections_are_refused_and_games_go_on(site):
    async def crowd(bot):
        async with bot:
            with contextlib.ExitStack() as held:
                first, *_, last = [held.enter_context(connect(site)) for _ in range(600)]
                assert last.recv(1) == b""
                status, text = ask(first)
                assert (status, "all the visitors" in text) == (503, True)
                await bot.take(bot.next_step())
            await until(lambda: has_room(site))
        assert not bot.lost_sockets

    run(crowd(Bot(site.url, *store.sign_in_new_players(site, ["ada"]))))


def test_websockets_and_idle_connections_leave_room_for_pages(site):
    async def crowd():
        sockets = [await open_socket(site.url, "/ws/live/") for _ in range(300)]
        with pytest.raises(InvalidStatus, match="503"):
            await open_socket(site.url, "/ws/live/")
        with contextlib.ExitStack() as held:
            assert {ask(held.enter_context(connect(site)))[0] for _ in range(220)} == {200}
        await asyncio.gather(*(each.close() for each in sockets))
        await (await open_socket(site.url, "/ws/live/")).close()

    run(crowd())
