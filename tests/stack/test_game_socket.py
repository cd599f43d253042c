"""Bad input on the game's socket gets a refusal, changes nothing, and leaves the socket usable."""

import asyncio
import json

import pytest
from websockets.asyncio.client import connect
from websockets.exceptions import ConnectionClosed, InvalidStatus

from tests.bot import Bot, open_socket, read_receipt
from tests.site import Site
from tests.stack import store


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    with Site(tmp_path_factory.mktemp("site")) as site:
        site.cookies = store.sign_in_new_players(site, [f"player{n}" for n in range(4)])
        yield site
    assert "Traceback" not in site.log.read_text()


async def refusal_of(socket, message):
    await socket.send(message)
    return read_receipt(await socket.recv())["refusal"]["code"]


def test_a_socket_without_a_session_is_told_to_sign_in(site):
    async def visit():
        async with open_socket(site.url, "/ws/play/") as socket:
            assert read_receipt(await socket.recv())["refusal"]["code"] == "signed-out"
            with pytest.raises(ConnectionClosed, match="4401"):
                await socket.recv()

    asyncio.run(visit())


@pytest.mark.parametrize("origin", ["http://127.0.0.1:1", "https://example.org", "null", None])
def test_a_socket_from_another_origin_is_refused(site, origin):
    async def visit():
        address, headers = f"ws://127.0.0.1:{site.port}/ws/play/", {"Cookie": site.cookies[0]}
        await connect(address, origin=origin, additional_headers=headers, proxy=None)

    with pytest.raises(InvalidStatus, match=r"40[03]"):
        asyncio.run(visit())


def test_bad_messages_are_refused_and_the_game_goes_on(site):
    async def play():
        async with Bot(site.url, site.cookies[1], "hard") as bot:
            await bot.take(bot.next_step())
            off_board = json.dumps({"epoch": 99, "steps": [bot.move("flag", 480)]})
            bad = ["{", b"\xff", "[]", "x" * 70_000, off_board]
            codes = [await refusal_of(bot.socket, message) for message in bad]
            assert codes == ["malformed"] * 3 + ["too-large", "off-board"]
            assert (await bot.take(bot.move("reveal", 0)))["count"] == 1
            assert bot.lost_sockets == 0

    asyncio.run(play())


def test_steps_sent_behind_a_refused_one_are_ignored_until_the_page_has_heard(site):
    async def play():
        async with Bot(site.url, site.cookies[2], "hard") as bot:
            await bot.take(bot.next_step())
            assert await refusal_of(bot.socket, bot.message(bot.move("flag", 480))) == "off-board"
            await bot.socket.send(bot.message(bot.move("flag", 1)))
            bot.epoch += 1
            await bot.take(bot.move("flag", 2))
            store.check_all_stored_once(site, [bot])

    asyncio.run(play())


def test_signing_out_stops_an_open_socket(site):
    async def play():
        async with Bot(site.url, site.cookies[3]) as bot:
            await bot.take(bot.next_step())
            key = bot.cookie.partition("=")[2]
            store.query(site, f"DELETE FROM django_session WHERE session_key = '{key}'")
            assert await refusal_of(bot.socket, bot.message(bot.move("flag", 1))) == "signed-out"
            count = f"SELECT move_count FROM games_game WHERE handle = '{bot.handle}'"
            assert store.query(site, count) == [(0,)]

    asyncio.run(play())
