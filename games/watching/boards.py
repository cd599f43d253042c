"""A game as its watchers get it. Whoever calls this has checked that they may watch."""

from datetime import datetime
from typing import Any, NamedTuple

from games import visibility
from games.engine import Look, Position
from games.models import Game, State
from games.replays.contexts import screen_context
from games.visibility import Sight

_LOOKS = "012345678" + Look.HIDDEN + Look.FLAG + Look.HIT + Look.EXPLODED


class Board(NamedTuple):
    """For games/watching/parts.html#position. It holds no game, so a template can leak no mine."""

    public_id: str
    position: Position
    last_tile: int | None
    status: str
    clock_ms: int
    is_paused: bool


def drawing_context() -> dict[str, Any]:
    """For games/replays/samples.html, on a page that draws such boards."""
    return screen_context(_LOOKS)


def shown(game: Game, last_tile: int | None, now: datetime) -> Board:
    """Even a lost game shows only its position: the mines are for its replay."""
    is_hidden = visibility.sight(game, None, now, is_shown=True) is Sight.NOTHING
    position = Position.untouched(game.grid, game.mine_count) if is_hidden else game.position
    return Board(
        public_id=game.public_id,
        position=position,
        last_tile=None if is_hidden else last_tile,
        status=State.LOST if game.status == State.EXPIRED else game.status,
        clock_ms=game.clock_ms(now),
        is_paused=game.paused_at is not None,
    )
