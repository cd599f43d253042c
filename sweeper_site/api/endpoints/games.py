import json
import textwrap
from datetime import datetime
from threading import Condition

from cachetools import LRUCache, cached
from django.core.serializers.json import DjangoJSONEncoder
from django.http import HttpResponse
from ninja import Field, Router, Schema

from accounts.export import fields
from accounts.requests import Request
from games import player_data
from games.models import Game
from games.replays.access import disclosed_game, moves_of

router = Router()

_KEPT_BYTES = 16 * 2**20
_AS_STORED = (
    *("kind", "level", "mode", "width", "height", "mine_count", "lives", "practice"),
    *("status", "finished_at", "time_ms", "bbbv"),
)


class FinishedGame(Schema):
    id: str
    player: str | None = Field(description="Null for a guest's game, and for a team's.")
    kind: str
    level: str
    mode: str
    width: int
    height: int
    mine_count: int
    lives: int
    practice: bool
    status: str = Field(description="won, lost or expired.")
    finished_at: datetime
    time_ms: int
    bbbv: int
    start: list[str] = Field(description="The rows before the first move, if they were given.")
    mines: list[list[int]] = Field(description="Each is x and y, from 0 at the top left.")
    moves: list[list[str | int]] = Field(description="Each is action, x, y and milliseconds.")


@router.get("/games/{game}", response=FinishedGame, operation_id="game")
def finished_game(request: Request, game: str) -> HttpResponse:
    """A finished game whose replay the caller may watch."""
    found = disclosed_game(request, game)
    has_name = not (found.is_shared or found.player.is_guest)
    facts = fields(found, _AS_STORED) | {
        "id": found.public_id,
        "player": found.player.username if has_name else None,
        "start": textwrap.wrap(found.start_tiles, found.width),
    }
    opening = json.dumps(facts, cls=DjangoJSONEncoder).removesuffix("}")
    return HttpResponse(f"{opening}, {_mines_and_moves(found)}}}", "application/json")


@cached(LRUCache(_KEPT_BYTES, len), lambda game: game.public_id, condition=Condition())
def _mines_and_moves(game: Game) -> str:
    """As JSON members. Checking and encoding a long game for each request would hold up moves."""
    mines, moves = player_data.mine_places(game), player_data.placed_moves(game, moves_of(game))
    return f'"mines": {json.dumps(mines)}, "moves": {json.dumps(moves)}'
