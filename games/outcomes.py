"""What came of a game page's message. games.play decides on one, and games.render writes it."""

from datetime import datetime
from typing import NamedTuple, Self

from games.models import Game, State
from games.refusals import Refusal


class Changed(NamedTuple):
    """Moves have turned the game that the page shows, `before`, into `game`."""

    game: Game
    now: datetime
    # Whether the last move was a chord, which the verdict of a loss says.
    by_chord: bool
    # The last command made.
    ack: int
    before: Game


class WholeGame(NamedTuple):
    """The game to show in place of whatever the page shows."""

    game: Game | None
    now: datetime
    by_chord: bool
    ack: int | None
    # Why the command after `ack` was not made.
    refusal: Refusal | None

    @classmethod
    def of(
        cls,
        game: Game | None,
        now: datetime,
        ack: int | None = None,
        refusal: Refusal | None = None,
    ) -> Self:
        by_chord = (
            game is not None
            and game.status == State.LOST
            and game.moves.filter(number=game.move_count, action="chord").exists()
        )
        return cls(game, now, by_chord, ack, refusal)


class Unchanged(NamedTuple):
    """The page shows the stored game already."""

    game: Game | None
    now: datetime


class Refused(NamedTuple):
    """The whole message was turned down, and no game was read."""

    refusal: Refusal


Outcome = Changed | WholeGame | Unchanged | Refused
