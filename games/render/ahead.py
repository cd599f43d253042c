"""The tiles that a player's page is sent before they are clicked, so that it shows them at once."""

from datetime import datetime

from games import engine, visibility
from games.models import Game, Page, State
from games.render import tiles


class SentAhead:
    """What one page holds. Only the page of a game's own player may be given these fragments."""

    def __init__(self) -> None:
        self._game_id, self._ahead = "", engine.Ahead()

    def afresh(self, game: Game | None, now: datetime) -> str:
        """For a whole board, with which the page drops what it held."""
        self._ahead = engine.Ahead(self._ahead.proof)
        return self.more(game, now) if game else ""

    def more(self, game: Game, now: datetime) -> str:
        if not (_takes_tiles_ahead(game, now) and (minefield := game.minefield)):
            return ""
        if game.public_id != self._game_id:
            self._game_id, self._ahead = game.public_id, engine.Ahead()
        self._ahead, reveals = engine.look_ahead(game.position, minefield, self._ahead)
        return tiles.ahead(reveals) if reveals else ""


def _takes_tiles_ahead(game: Game, now: datetime) -> bool:
    # Where each move is judged, these tiles would be the answers.
    if game.status != State.PLAYING or game.traits.page is Page.LESSON or game.is_overdue(now):
        return False
    return visibility.sight(game, game.player_id, now) is visibility.Sight.POSITION
