"""What the analysis views share: who may see a game, its moves, and the way to the solver."""

from collections.abc import Callable
from typing import Any, TypeVar

from allauth.account.adapter import get_adapter
from asgiref.sync import async_to_sync
from django.db import connection
from django.http import Http404, HttpRequest
from django.shortcuts import get_object_or_404
from django.utils import timezone

from games import solver, visibility
from games.analysis.recording import Recording
from games.engine import Minefield
from games.models import Game
from games.visibility import Sight

_Answer = TypeVar("_Answer")


class StillSecret(Http404):
    """The viewer's own game is over, but others may still play its board."""


def disclosed_game(request: HttpRequest, public_id: str) -> Game:
    """The game, if this viewer may see its mines and moves."""
    game = get_object_or_404(Game.objects.select_related("player"), public_id=public_id)
    seen = visibility.sight(game, request.user.pk, timezone.now())
    if seen is Sight.EVERYTHING:
        return game
    raise StillSecret if seen is Sight.POSITION and game.is_finished else Http404


def recording_of(game: Game, moves: int | None = None) -> Recording:
    """The whole game, or its first `moves`."""
    stored = game.moves.order_by("number").values_list("action", "tile", "ms")
    return Recording(Minefield(game.grid, game.mines), list(stored[:moves]))


def analyse(request: HttpRequest, job: Callable[..., _Answer], *arguments: Any) -> _Answer:
    asker = request.user.pk or get_adapter(request).get_client_ip(request)
    # Moves need the pool's connections more than a request that is waiting does.
    if not connection.in_atomic_block:
        connection.close()
    return async_to_sync(solver.run)(solver.ODDS, asker, job, *arguments)
