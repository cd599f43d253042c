"""The tiles that a player's page is sent before they are clicked, so that it shows them at once."""

from datetime import datetime
from functools import lru_cache

from games import engine, visibility
from games.engine.proof import Proof
from games.kinds import Page
from games.models import Game, State
from games.render import tiles


class _Proved:
    proof = Proof()


# A large board's proof takes many moves' work, which a reload or a new socket must not repeat.
@lru_cache(maxsize=2000)
def _proved_in(public_id: str) -> _Proved:
    return _Proved()


class SentAhead:
    """What one page holds. Only the page of a game's own player may be given these fragments."""

    def __init__(self) -> None:
        self._game_id, self._done = "", 0

    def afresh(self, game: Game | None, now: datetime) -> str:
        """For a whole board, with which the page drops what it held."""
        self._done = 0
        return self.more(game, now) if game else ""

    def more(self, game: Game, now: datetime) -> str:
        if not (_takes_tiles_ahead(game, now) and (minefield := game.minefield)):
            return ""
        if game.public_id != self._game_id:
            self._game_id, self._done = game.public_id, 0
        proved = _proved_in(game.public_id)
        earlier = engine.Ahead(proved.proof, self._done)
        (proved.proof, self._done), reveals = engine.look_ahead(game.position, minefield, earlier)
        return tiles.ahead(reveals) if reveals else ""


def _takes_tiles_ahead(game: Game, now: datetime) -> bool:
    # Where each move is judged, these tiles would be the answers.
    if game.status != State.PLAYING or game.traits.page is Page.LESSON or game.is_overdue(now):
        return False
    return visibility.sight(game, game.player_id, now) is visibility.Sight.POSITION
