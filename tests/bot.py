"""A player over a real socket. It sees only what a page sees, and resends as a page does."""

import asyncio
import json
import re
import secrets
import time
from collections import defaultdict
from random import Random

from websockets.asyncio.client import connect
from websockets.exceptions import WebSocketException

from games.engine import LEVELS

_SWAP_OR_TILE = re.compile(
    r'#board(?:>:nth-child\((\d+)\))?(?:>:nth-child\((\d+)\))?"|data-tile="([^"]+)"'
)


def open_socket(url, path, cookie="", tls=None, **options):
    """A socket as a page of the site at `url` would open it. Await it, or use `async with`."""
    return connect(
        url.replace("http", "ws", 1) + path,
        origin=url,
        additional_headers={"Cookie": cookie} if cookie else {},
        ssl=tls,
        proxy=None,
        ping_interval=None,
        **{"open_timeout": 60, "close_timeout": 1, **options},
    )


def read_receipt(reply):
    return json.loads(reply[len("<!--") : reply.index("-->")])


class Bot:
    """`cookie` is a signed-in player's Cookie header; tests.stack.store makes them."""

    def __init__(self, url, cookie, level="easy", mode="classic", tls=None, seed=0, language="en"):
        self.url, self.cookie, self.tls = url, cookie, tls
        self.path = f"/ws/play/?language={language}"
        self.choice, self.grid = {"level": level, "mode": mode}, LEVELS[level].grid
        self.random, self.page = Random(seed), secrets.token_hex(4)
        self.socket, self.epoch, self.seq, self.games = None, 0, 0, 0
        self.handle, self.status, self.tiles, self.plan = "", "idle", [], []
        # What the server has acknowledged: each game's (action, tile) moves, and the games won.
        self.moves, self.wins = defaultdict(list), []
        self.refusals, self.lost_sockets = [], 0
        # (when it was due, seconds until its answer) for each step of `play`.
        self.latencies = []

    async def __aenter__(self):
        self.socket = await open_socket(self.url, self.path, self.cookie, self.tls)
        return self

    async def __aexit__(self, *_):
        if self.socket:
            await self.socket.close()

    async def win(self):
        """Play until a game is won, and give its handle."""
        wins = len(self.wins)
        while len(self.wins) == wins:
            await self.take(self.next_step())
        return self.handle

    async def play(self, until, moves_per_second=4):
        """Play game after game at an uneven pace, until the asyncio.Event is set."""
        due = answered = time.monotonic()
        while True:
            due += self.random.uniform(0.5, 1.5) / moves_per_second
            await asyncio.sleep(due - time.monotonic())
            if until.is_set():
                return
            # A step that had to wait for the last one's answer is that much later for the player.
            step, held_up, sent = self.next_step(), max(answered - due, 0), time.monotonic()
            await self.take(step)
            answered = time.monotonic()
            self.latencies.append((due, answered - sent + held_up))

    def next_step(self):
        if self.status not in ("ready", "playing"):
            self.games += 1
            return self._step("new", game=f"{self.page}-{self.games}", choice=self.choice)
        self.plan = [move for move in self.plan if self.tiles[move[1]] == "hidden"]
        self.plan = self.plan or self._certain_moves() or [self._guess()]
        return self.move(*self.plan.pop())

    def move(self, action, tile):
        """The step that makes this move next. `take` sends it."""
        number = len(self.moves[self.handle]) + 1
        return self._step(action, game=self.handle, number=number, tile=tile)

    def message(self, step):
        return json.dumps({"epoch": self.epoch, "steps": [step]})

    async def take(self, step):
        """Send a step until it is acknowledged, and give the receipt."""
        while True:
            try:
                if self.socket is None:
                    await self.__aenter__()
                await self.socket.send(self.message(step))
                receipt = self.hear(step, await self.socket.recv())
            except (OSError, EOFError, WebSocketException):
                assert not (self.socket and self.socket.close_code == 1011), "The server failed."
                self.lost_sockets += self.socket is not None
                self.socket = None
                await asyncio.sleep(0.2)
                continue
            if "refusal" not in receipt:
                return receipt
            assert receipt["refusal"]["wait"], f"{step} was refused: {receipt}"
            await asyncio.sleep(receipt["refusal"]["wait"] / 1000)

    def hear(self, step, reply):
        receipt = read_receipt(reply)
        if "refusal" in receipt:
            self.refusals.append(receipt["refusal"])
            self.epoch += 1
            return receipt
        assert receipt["ack"] == step["seq"], receipt
        self.handle, self.status = step["game"], receipt["status"]
        if step["action"] == "new":
            self.tiles, self.plan = ["hidden"] * self.grid.size, []
        else:
            self.moves[self.handle].append((step["action"], step["tile"]))
        if self.status == "won":
            self.wins.append(self.handle)
        self._swap(reply)
        return receipt

    def _step(self, action, **fields):
        self.seq += 1
        return {"seq": self.seq, "action": action, **fields}

    def _swap(self, reply):
        tile = 0
        for row, column, look in _SWAP_OR_TILE.findall(reply.partition("<template data-ahead>")[0]):
            if look:
                self.tiles[tile] = look
                tile += 1
            else:
                tile = self.grid.tile(int(column or 1) - 1, int(row or 1) - 1)

    def _certain_moves(self):
        moves = set()
        for tile, look in enumerate(self.tiles):
            if look.isdigit() and look != "0":
                around = self.grid.around(tile)
                hidden = [near for near in around if self.tiles[near] == "hidden"]
                mines = int(look) - sum(self.tiles[near] == "flag" for near in around)
                if mines in (0, len(hidden)):
                    moves.update(("flag" if mines else "reveal", near) for near in hidden)
        return sorted(moves)

    def _guess(self):
        hidden = [tile for tile, look in enumerate(self.tiles) if look == "hidden"]
        return "reveal", self.random.choice(hidden)
