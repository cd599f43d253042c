"""Where a participant's mouse is. It is passed on to the others' pages, and never stored."""

import re
import time

from games import limits, topics
from games.models import Game
from live import publishing

PREFIX = "point:"
# Without a tile, the pointer has left the board.
_MESSAGE = re.compile(PREFIX + "([0-9]{1,4})?")


class Pointer:
    def __init__(self) -> None:
        self._allowance = limits.Allowance(limits.POINTER_UPDATES)

    def pass_on(self, text: str, game: Game | None) -> None:
        """`game` is the one that the page was last told of. There is no answer, even to a fault."""
        if game is None or game.seat is None or not (message := _MESSAGE.fullmatch(text)):
            return
        tile = int(message[1]) if message[1] else None
        if (tile or 0) < game.grid.size and not self._allowance.spend(1, time.monotonic()):
            publishing.note(topics.of(game), str(game.seat), tile)
