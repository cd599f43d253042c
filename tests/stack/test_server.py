"""What sweeper_site.server adds to Daphne, seen from real sockets."""

import asyncio
import json
import signal
import socket
import subprocess
import sys
import time
import urllib.error
import urllib.request

import psutil
import pytest
from django.utils.http import parse_http_date
from websockets.exceptions import ConnectionClosed

from games import limits
from games.play.by_socket import TOO_MANY_SOCKETS
from tests.bot import Bot, open_socket, read_receipt
from tests.site import Site
from tests.stack import bulletin, store
from tests.stack.viewer import Viewer, run, until

MIB = 1024 * 1024


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    with Site(tmp_path_factory.mktemp("site"), bulletin.COMMAND) as site:
        yield site
    assert "Traceback" not in site.log.read_text()


@pytest.fixture(scope="module")
def cookies(site):
    return iter(store.sign_in_new_players(site, ["ada", "bea", "cal", "dev"]))


def narrow_connection(site):
    """With a small buffer, so that the server soon has to hold what is not read."""
    connection = socket.socket()
    connection.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 4096)
    connection.connect(("127.0.0.1", site.port))
    return connection


def fetch(site, address):
    with urllib.request.urlopen(f"{site.url}/{address}", timeout=30) as answer:
        return answer.read().decode()


def frame(first_byte, payload=b""):
    """A client's frame, with a mask that changes nothing."""
    return bytes([first_byte, 0x80 | len(payload), 0, 0, 0, 0]) + payload


def is_held(site, connection):
    port = connection.getsockname()[1]
    held = psutil.Process(site.process.pid).net_connections()
    return any(each.raddr and each.raddr.port == port for each in held)


@pytest.mark.parametrize("size", [0, 111, 112, 65_521, 65_522, 2 * MIB])
def test_messages_on_both_sides_of_each_frame_size_arrive_whole(site, size):
    async def watch():
        async with Viewer(site.url, "note.s", max_size=None) as viewer:
            await asyncio.to_thread(bulletin.post, site, "s", "x" * size)
            assert await viewer.hear() == "x" * size

    run(watch())


def test_a_stalled_viewer_is_dropped_and_the_others_miss_nothing(site):
    async def watch():
        connection = narrow_connection(site)
        async with (
            Viewer(site.url, "note.big") as reader,
            Viewer(site.url, "note.big", sock=connection) as stalled,
        ):
            stalled.socket.transport.pause_reading()
            assert is_held(site, connection)
            for count in range(40):
                html = str(count).ljust(MIB // 4)
                await asyncio.to_thread(bulletin.post, site, "big", html)
                assert await reader.hear() == html
            assert not is_held(site, connection)

    run(watch())


def test_a_client_that_says_goodbye_and_reads_no_more_is_dropped(site):
    async def leave():
        connection = narrow_connection(site)
        async with (
            Viewer(site.url, "note.bye") as reader,
            Viewer(site.url, "note.bye", sock=connection) as leaver,
        ):
            leaver.socket.transport.pause_reading()
            # Until the system's buffers are full, and the server holds the rest.
            for count in range(40):
                await asyncio.to_thread(bulletin.post, site, "bye", str(count).ljust(MIB // 4))
                await reader.hear()
                if int(fetch(site, "unsent")):
                    break
            assert is_held(site, connection)
            leaver.socket.transport.write(frame(0x88))
            await until(lambda: not is_held(site, connection))

    run(leave())


def test_a_viewer_that_falls_a_little_behind_catches_up_in_order(site):
    async def watch():
        async with Viewer(site.url, "note.slow", sock=narrow_connection(site)) as slow:
            slow.socket.transport.pause_reading()
            for count in range(8):
                await asyncio.to_thread(bulletin.post, site, "slow", str(count) * 100_000)
            slow.socket.transport.resume_reading()
            heard = [await slow.hear()]
            while heard[-1] != "7" * 100_000:
                heard.append(await slow.hear())
            assert heard == sorted(heard)

    run(watch())


def test_a_client_that_sends_faster_than_it_is_answered_is_held_back(site):
    async def flood():
        async with Viewer(site.url, "note.flood") as viewer:
            request = json.dumps({"watch": ["note.flood"]}).ljust(60_000)
            sent = 0
            with pytest.raises(TimeoutError):  # noqa: PT012
                async with asyncio.timeout(2):
                    while sent < 200 * MIB:
                        await viewer.socket.send(request)
                        sent += len(request)
            viewer.socket.transport.abort()
            # The system's own buffers hold a few MiB.
            assert sent < 20 * MIB

    run(flood())


def test_a_flood_of_small_messages_is_read_a_little_at_a_time(site):
    async def flood():
        async with Viewer(site.url, "note.a") as viewer:
            viewer.socket.transport.write(frame(0x81, b'{"watch":[]}') * 10_000)
            await until(lambda: int(fetch(site, "unread")) > 1)
            assert int(fetch(site, "unread")) < 300
            viewer.socket.transport.abort()

    run(flood())


def test_empty_fragments_do_not_pile_up(site):
    async def flood():
        async with Viewer(site.url, "note.a") as viewer:
            viewer.socket.transport.write(frame(0x01) + frame(0x00) * 5000)
            await (await viewer.socket.ping())
            assert int(fetch(site, "unread")) < 300
            viewer.socket.transport.abort()

    run(flood())


def test_a_long_run_of_messages_is_answered_in_full(site, cookies):
    async def play():
        async with Bot(site.url, next(cookies)) as bot:
            await bot.take(bot.next_step())
            steps = [bot.move("flag", 0) | {"number": number} for number in range(1, 101)]
            for step in steps:
                await bot.socket.send(bot.message(step))
            for step in steps:
                assert read_receipt(await bot.socket.recv())["ack"] == step["seq"]

    run(play())


@pytest.mark.parametrize(
    ("payload", "reason"),
    [(b"x" * (2 * limits.MESSAGE_BYTES + 1), "too big"), (b"\xff", "UTF-8")],
    ids=["huge", "not UTF-8"],
)
def test_a_message_that_cannot_be_read_closes_the_socket_with_the_reason(site, payload, reason):
    async def send():
        async with open_socket(site.url, "/ws/live/") as client:
            await client.send(payload, text=True)
            with pytest.raises(ConnectionClosed, match=reason):
                await client.recv()

    run(send())


def test_a_huge_request_is_refused_with_the_limit(site):
    with pytest.raises(urllib.error.HTTPError) as refusal:
        bulletin.post(site, "huge", "x" * 5 * MIB)
    assert refusal.value.code == 413
    assert "4 MiB" in refusal.value.read().decode()


def test_a_reply_has_a_date_and_only_django_reads_a_form(site):
    # Twisted's own parser would answer 400 to a form with no boundary.
    headers = {"Content-Type": "multipart/form-data"}
    request = urllib.request.Request(f"{site.url}/bulletin/form", b"x", headers)
    with urllib.request.urlopen(request, timeout=30) as answer:
        assert abs(parse_http_date(answer.headers["Date"]) - time.time()) < 300


def test_a_socket_that_answers_no_ping_is_dropped(site):
    async def watch(eager):
        connection = narrow_connection(eager)
        async with (
            Viewer(eager.url, "note.a") as awake,
            Viewer(eager.url, "note.a", sock=connection) as asleep,
        ):
            asleep.socket.transport.pause_reading()
            await until(lambda: not is_held(eager, connection))
            await (await awake.socket.ping())

    code = "from sweeper_site.server import serving; serving.PING_SECONDS = 2; import runpy"
    code += "; runpy.run_module('tests.stack.bulletin', run_name='__main__')"
    with Site(site.env["SWEEPER_DATA_DIR"], (sys.executable, "-c", code)) as eager:
        run(watch(eager))


def test_a_player_has_a_limited_number_of_sockets_and_others_keep_theirs(site, cookies):
    async def seated(cookie):
        bot = Bot(site.url, cookie)
        await bot.take(bot.next_step())
        return bot

    async def crowd():
        cookie = next(cookies)
        bots = [await seated(cookie) for _ in range(limits.SOCKETS_PER_PLAYER)]
        async with open_socket(site.url, "/ws/play/", cookie) as extra:
            assert read_receipt(await extra.recv())["refusal"]["code"] == "socket-limit"
            await extra.wait_closed()
            assert extra.close_code == TOO_MANY_SOCKETS
        bots.append(await seated(next(cookies)))
        await bots[0].socket.close()
        bots[0] = await seated(cookie)
        for bot in bots:
            assert (bot.refusals, bot.lost_sockets) == ([], 0)
            await bot.socket.close()

    run(crowd())


def test_closed_sockets_are_freed_without_a_collection(site, cookies):
    def count():
        return int(fetch(site, "sockets"))

    async def come_and_go():
        async with Viewer(site.url, "note.a") as cut, Bot(site.url, next(cookies)):
            assert count() >= 2
            cut.socket.transport.abort()
        await until(lambda: count() == 0)

    run(come_and_go())


def test_a_busy_port_is_reported_in_a_line(site):
    code = "import sweeper_site.asgi, sweeper_site.server.serving as s"
    code += f"; s.serve('127.0.0.1', {site.port})"
    command = [sys.executable, "-c", code]
    done = subprocess.run(command, env=site.env, capture_output=True, text=True, timeout=60)
    assert done.returncode == 1
    assert "already in use" in done.stderr
    assert "Traceback" not in done.stderr


def test_it_raises_its_limit_on_open_files_and_finishes_requests_before_it_stops(site):
    async def stop(limited):
        async with Viewer(limited.url, "note.a") as viewer:
            request = asyncio.create_task(asyncio.to_thread(fetch, limited, "slow"))
            await until(lambda: "A slow request" in limited.log.read_text())
            limited.process.send_signal(signal.SIGTERM)
            await viewer.socket.wait_closed()
            assert await request == "finished"

    command = ("sh", "-c", 'ulimit -Sn 200; exec "$@"', "sh", *bulletin.COMMAND)
    with Site(site.env["SWEEPER_DATA_DIR"], command) as limited:
        soft, _ = psutil.Process(limited.process.pid).rlimit(psutil.RLIMIT_NOFILE)
        assert soft > 200
        run(stop(limited))
        assert limited.process.wait(timeout=30) == 0
    assert "Traceback" not in limited.log.read_text()
