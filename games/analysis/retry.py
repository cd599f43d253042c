"""Retry: the position before a loss, given back as a practice game."""

from asgiref.sync import sync_to_async
from django.contrib import messages
from django.contrib.auth.views import redirect_to_login
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from accounts.requests import Request
from games import lifecycle
from games.engine import Action, Look, Minefield, Position
from games.kinds import Kind
from games.models import Game
from games.refusals import Refusal
from games.render.page import solo_address
from games.replays import recording
from games.replays.access import releasing_connection, study
from games.solver import service as solver


@require_POST
async def retry(request: Request, public_id: str) -> HttpResponse:
    if (lost := await _own_game(request, public_id)) is None:
        return redirect_to_login(reverse("games:play", query={"game": public_id}))
    try:
        if not lost.can_be_retried(timezone.now()):
            raise Refusal("no-retry", _("Only a lost game can be retried, and no running race."))
        shown = await sync_to_async(lifecycle.start_from_position)(
            lost.player_id,
            Kind.PRACTICE,
            Minefield(lost.grid, lost.mines),
            await _before_last_move(request, lost),
            timezone.now(),
            origin=lost,
            level=lost.level,
            mode=lost.mode,
            # Whatever shows this game's mines shows the lost game's too.
            secret_until=lost.secret_until,
        )
    except Refusal as refusal:
        messages.warning(request, refusal.text)
        shown = lost
    return redirect(solo_address(lost.player, shown))


@sync_to_async
def _own_game(request: Request, public_id: str) -> Game | None:
    """None if nobody is playing in this session."""
    if (player := request.player) is None:
        return None
    return get_object_or_404(player.games.select_related("player"), public_id=public_id)


async def _before_last_move(request: Request, lost: Game) -> Position:
    # A chord also opens safe tiles, and only playing the game again tells which.
    if await _ended_by_chord(lost):
        return await study(request, lost, solver.REPLAYS, recording.before_last_move)
    return lost.position._replace(tiles=lost.tiles.replace(Look.EXPLODED, Look.HIDDEN))


@sync_to_async
@releasing_connection()
def _ended_by_chord(game: Game) -> bool:
    return game.moves.filter(number=game.move_count, action=Action.CHORD).exists()
