"""Who may study a game, and the workers' answers about it, each of which is worked out once."""

import asyncio
import contextlib
import pickle
import threading
from collections.abc import Callable, Hashable, Iterator
from typing import Any, TypeVar, cast

from allauth.account.adapter import get_adapter
from asgiref.sync import sync_to_async
from cachetools import LRUCache, cached
from django.http import Http404
from django.shortcuts import get_object_or_404
from django.utils import timezone
from django.views.decorators.cache import cache_control
from django.views.decorators.http import conditional_page, require_safe

from accounts import database
from accounts.requests import Request, player_id
from games import visibility
from games.engine import Minefield
from games.models import Game, moves_as_text
from games.replays import recording
from games.solver import service as solver
from games.solver.pool import Pool
from games.visibility import Sight

_Answer = TypeVar("_Answer")
_View = TypeVar("_View", bound=Callable[..., Any])

_KEPT_BYTES = 16 * 2**20
# Pickled, so that their size is known. Each key and its bookkeeping cost memory too.
_answers: LRUCache[Hashable, bytes] = LRUCache(_KEPT_BYTES, lambda answer: len(answer) + 500)
_awaited: dict[Hashable, asyncio.Task[bytes]] = {}


class StillSecret(Http404):
    """The viewer's own game is over, but others may still play its board."""


@contextlib.contextmanager
def releasing_connection() -> Iterator[None]:
    """Moves need PostgreSQL's pooled connections more than a request that is about to wait."""
    yield
    database.release_connection()


@releasing_connection()
def disclosed_game(request: Request, public_id: str, move: int = 0) -> Game:
    """The game, if this viewer may see its mines and moves, and it got as far as `move`."""
    viewer_id = player_id(request)
    games = Game.objects.known_to(viewer_id)
    # A moderator has to watch a pupil's win to decide on it.
    if request.user.is_staff and request.user.has_perm("games.view_game"):
        games |= Game.objects.filter(player__teacher__isnull=False, score__isnull=False)
    game = get_object_or_404(games.select_related("player"), public_id=public_id)
    seen = visibility.sight(game, viewer_id, timezone.now())
    if seen is Sight.EVERYTHING and move <= game.move_count:
        return game
    raise StillSecret if seen is Sight.POSITION and game.is_finished else Http404


def revalidated(view: _View) -> _View:
    """A browser keeps the answer, but asks before each use, so the view still decides who sees."""
    return require_safe(cache_control(private=True, no_cache=True)(conditional_page(view)))


@cached(LRUCache(_KEPT_BYTES, len), lambda game: game.public_id, condition=threading.Condition())
@releasing_connection()
def moves_of(game: Game) -> str:
    return game.moves.aggregate(text=moves_as_text())["text"] or ""


async def study(
    request: Request, game: Game, pool: Pool, job: Callable[..., _Answer], *arguments: Hashable
) -> _Answer:
    """What a worker makes of a disclosed game: `job(its recording, *arguments)`."""
    key = game.public_id, job, arguments

    async def work_out() -> bytes:
        try:
            # A class of guests shares an address, and would wait for each other.
            asker = player_id(request) or get_adapter(request).get_client_ip(request)
            moves = await sync_to_async(moves_of)(game)
            stored = Minefield(game.grid, game.mines), moves, game.start_tiles, game.lives
            answer = await solver.run(pool, asker, recording.study, *stored, job, *arguments)
            # An answer too large to keep is refused with this.
            with contextlib.suppress(ValueError):
                _answers[key] = answer
            return answer
        finally:
            del _awaited[key]

    if (answer := _answers.get(key)) is None:
        if key not in _awaited:
            _awaited[key] = asyncio.create_task(work_out())
        # Shielded, so that the first to ask can leave without failing the others.
        answer = await asyncio.shield(_awaited[key])
    return cast(_Answer, pickle.loads(answer))
