"""A game page's side of the protocol, without a browser."""

import json
from itertools import count
from typing import NamedTuple

from asgiref.sync import async_to_sync
from django.test import Client
from django.utils import timezone

from accounts.sessions import SignIn
from games import limits
from games.play.connection import Connection
from games.render import replies
from games.render.ahead import SentAhead


class Reply(NamedTuple):
    receipt: dict
    fragments: str
    ahead: str

    @classmethod
    def read(cls, text):
        receipt, _, fragments = text.removeprefix("<!--").partition("-->")
        fragments, _, ahead = fragments.partition("<template data-ahead>")
        return cls(json.loads(receipt), fragments, ahead)

    @property
    def refusal(self):
        return self.receipt.get("refusal", {}).get("code")

    @property
    def has_whole_board(self):
        return 'hx-swap-oob="innerHTML:#board"' in self.fragments


def message(*steps, **fields):
    numbered = [{"seq": seq, **step} for seq, step in zip(count(1), steps)]
    return json.dumps({"epoch": 0, "steps": numbered, **fields})


def step(game, action, tile, number=None):
    number = game.move_count + 1 if number is None else number
    return {"game": game.handle, "action": action, "tile": tile, "number": number}


def new(handle, level="easy", **choice):
    return {"game": handle, "action": "new", "choice": {"level": level, **choice}}


class Page:
    """One connection of a player's. The writer has its own thread, so use `transactional_db`."""

    def __init__(self, player):
        (client := Client()).force_login(player)
        sign_in = SignIn.of(player, client.session.session_key)
        self.connection = Connection(sign_in, limits.Allowance(limits.MOVES))
        self.epoch, self.sent = 0, SentAhead()

    async def ask(self, *steps, at=None, **fields):
        self.epoch += 1
        text = message(*steps, epoch=self.epoch, **fields)
        outcome = await self.connection.answer(text, at or timezone.now())
        return Reply.read(replies.render(outcome, self.sent))

    def send(self, *steps, **fields):
        return async_to_sync(self.ask)(*steps, **fields)
