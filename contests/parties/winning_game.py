"""The game that won a round, which the screen plays afterwards.

It may be a guest's, which has no public replay, so its address is a key that only the screen has.
"""

from typing import NamedTuple

from asgiref.sync import sync_to_async
from django.core.signing import BadSignature, Signer
from django.http import Http404, HttpResponse
from django.shortcuts import get_object_or_404
from django.urls import reverse
from django.utils import timezone

from accounts.requests import Request, player_id
from contests.parties.standings import Total
from contests.rooms.models import Round, Run, seen_by
from contests.rooms.standings import Result
from games import engine, visibility
from games.models import Game
from games.replays.access import releasing_connection, revalidated
from games.replays.views import moves_response
from games.visibility import Sight

_SALT = "contests.parties.winning_game"


class WinningGame(NamedTuple):
    run: Result
    level: engine.Level
    address: str


def of(played: Round, table: list[Total]) -> WinningGame | None:
    """In the latest finished round. If nobody cleared the board, the one that got furthest."""
    runs = (total.latest for total in table if total.latest)
    if (best := next((run for run in runs if run.place == 1 and run.points), None)) is None:
        return None
    address = reverse("party:winning_moves", args=[Signer(salt=_SALT).sign(best.public_id)])
    return WinningGame(best, engine.LEVELS[played.level], address)


@revalidated
async def moves(request: Request, key: str) -> HttpResponse:
    return await moves_response(request, await _find(request, key))


@sync_to_async
@releasing_connection()
def _find(request: Request, key: str) -> Game:
    try:
        public_id = Signer(salt=_SALT).unsign(key)
    except BadSignature:
        raise Http404 from None
    runs = Run.objects.taking_part().filter(seen_by(player_id(request), "round__room"))
    game = get_object_or_404(Game, public_id=public_id, run__in=runs)
    if visibility.sight(game, None, timezone.now()) is not Sight.EVERYTHING:
        raise Http404
    return game
