"""deploy/nginx.conf, with TLS, before two processes on PostgreSQL and Redis."""

import asyncio
import contextlib
import http.client
import sys

import pytest

from tests.bot import Bot
from tests.site import Site
from tests.stack import store
from tests.stack.forms import sign_up
from tests.stack.servers import Nginx
from tests.stack.viewer import EASY_TOP3, Viewer, run, until


@pytest.fixture
def stack(start_pair):
    nginx = Nginx()
    sites = start_pair(SWEEPER_PUBLIC_URL=nginx.url)
    with nginx.before(*sites):
        yield nginx, sites


def test_a_win_on_one_process_reaches_a_viewer_on_the_other(stack):
    nginx, sites = stack
    bot = Bot(nginx.url, sign_up(nginx.url, "ada", nginx.tls), tls=nginx.tls)

    async def play():
        async with contextlib.AsyncExitStack() as viewing:
            viewers = [Viewer(nginx.url, EASY_TOP3, tls=nginx.tls) for _ in sites]
            for viewer in viewers:
                await viewing.enter_async_context(viewer)
                assert "ada" not in viewer.html
            async with bot:
                await bot.win()
            for viewer in viewers:
                await viewer.see("ada")
        await until(lambda: nginx.log.read_text().count("/ws/live/") == len(viewers))

    run(play())
    # There was a viewer on each, so one of them was not on the player's.
    assert all(f":{site.port} /ws/live/" in nginx.log.read_text() for site in sites)
    store.check_all_stored_once(sites[0], [bot])


def test_a_game_goes_on_when_its_process_dies(stack):
    nginx, (doomed, survivor) = stack
    (cookie,) = store.sign_in_new_players(survivor, ["ada"])
    bot = Bot(nginx.url, cookie, tls=nginx.tls)

    async def play():
        async with bot:  # nginx begins with the first of its list.
            for _ in range(2):
                await bot.take(bot.next_step())
            await asyncio.to_thread(doomed.kill)
            await bot.win()

    run(play())
    assert bot.lost_sockets == 1
    store.check_all_stored_once(survivor, [bot])


def test_a_platform_names_the_port_and_puts_its_proxy_in_front(tmp_path):
    nginx = Nginx()
    # It leaves out the --bind that Site adds, and passes $PORT as the Dockerfile does.
    command = ("sh", "-c", "exec $0 -m sweeper_site --bind '0.0.0.0:$PORT'", sys.executable)
    site = Site(tmp_path, command, SWEEPER_PUBLIC_URL=nginx.url, SWEEPER_TRUSTED_PROXIES="private")
    site.env["PORT"] = str(site.port)

    async def play(cookie):
        async with Bot(nginx.url, cookie, tls=nginx.tls) as bot:
            assert (await bot.take(bot.next_step()))["status"] == "ready"

    with site, nginx.before(site):
        run(play(sign_up(nginx.url, "ada", nginx.tls)))
    assert f"listening on 0.0.0.0:{site.port}" in site.log.read_text()
    assert "proxy" not in site.log.read_text()


def test_plain_http_is_sent_to_https(tmp_path):
    with Nginx().before(Site(tmp_path)) as nginx:
        connection = http.client.HTTPConnection("127.0.0.1", nginx.plain_port)
        with contextlib.closing(connection):
            connection.request("GET", "/play/?level=hard")
            location = connection.getresponse().getheader("Location")
    assert location == "https://localhost/play/?level=hard"


def test_its_logs_hold_no_code_even_when_the_site_is_down(tmp_path):
    with Nginx().before(Site(tmp_path)) as nginx:
        secure = http.client.HTTPSConnection("localhost", nginx.port, context=nginx.tls)
        for connection in (http.client.HTTPConnection("127.0.0.1", nginx.plain_port), secure):
            with contextlib.closing(connection):
                connection.request("GET", "/party/abcd2345/host/?key=s3cret")
                connection.getresponse().read()
        requests = nginx.folder / "sweeper.log"
        run(until(lambda: "GET 301" in requests.read_text() and "GET 502" in requests.read_text()))
        logged = requests.read_text() + (nginx.folder / "error.log").read_text()
    assert "abcd2345" not in logged
    assert "s3cret" not in logged
