"""A game page's side of the protocol, without a browser."""

import json
from itertools import count
from typing import NamedTuple

from django.utils import timezone

from games import limits, messages
from games.seat import Seat


class Reply(NamedTuple):
    receipt: dict
    fragments: str

    @classmethod
    def read(cls, text):
        receipt, _, fragments = text.removeprefix("<!--").partition("-->")
        return cls(json.loads(receipt), fragments)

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
    """One connection of a player's."""

    def __init__(self, player):
        self.seat = Seat(player.pk, limits.Allowance(limits.MOVES))

    def send(self, *steps, at=None, **fields):
        parsed, at = messages.parse(message(*steps, **fields)), at or timezone.now()
        return Reply.read(self.seat.admit(parsed, at) or self.seat.answer(parsed, at))
