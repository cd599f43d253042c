"""Racing a recorded win on its own board, and sharing a win for others to race."""

from asgiref.sync import sync_to_async
from django.contrib import messages
from django.contrib.auth.views import redirect_to_login
from django.http import Http404, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.template.response import TemplateResponse
from django.urls import reverse
from django.utils import timezone
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from accounts import guests
from accounts.requests import Request
from contests.challenges import recordings, taking
from contests.challenges.ghost_views import find_recording
from contests.viewer import has_solo_game
from games.kinds import Kind
from games.models import Game
from games.refusals import Refusal
from games.render.page import page_context
from games.replays.access import study
from games.replays.timeline import trace
from games.solver import service as solver

_GONE = "contests/challenges/gone.html"


@require_safe
@never_cache
def challenge(request: Request, public_id: str) -> HttpResponse:
    now, player = timezone.now(), request.player
    if (recorded := recordings.find(public_id, now, request.user.pk)) is None:
        return render(request, _GONE, status=404)
    if player and (game := taking.game_to_show(recorded, player, request.GET.get("game", ""))):
        context = page_context(player, game, now) | {"recorded": recorded}
        return render(request, "contests/challenges/game.html", context)
    context = {
        "recorded": recorded,
        "answered": recordings.find(recorded.origin, now, request.user.pk)
        if recorded.kind == Kind.CHALLENGE
        else None,
        "has_solo_game": request.user.is_authenticated and has_solo_game(player),
    }
    return render(request, "contests/challenges/invitation.html", context)


@require_POST
async def start(request: Request, public_id: str) -> HttpResponse:
    if (recorded := await find_recording(request, public_id)) is None:
        return TemplateResponse(request, _GONE, status=404)
    page = reverse("challenges:challenge", args=[public_id])
    if not (guests.are_allowed() or (await request.auser()).is_authenticated):
        return redirect_to_login(page)
    try:
        traced = await study(request, recorded, solver.REPLAYS, trace)
        game = await _begin(request, recorded, traced.first_tile)
    except (Refusal, guests.NoGuest) as refusal:
        messages.warning(request, str(refusal))
        return redirect(page)
    return redirect(f"{page}?game={game.public_id}")


@sync_to_async
def _begin(request: Request, recorded: Game, first_tile: int) -> Game:
    player, given_up = guests.current_or_new(request), request.POST.get("given_up", "")
    return taking.start(recorded, first_tile, player, timezone.now(), given_up)


@require_safe
@never_cache
def comparison(request: Request, public_id: str) -> HttpResponse:
    """How the viewer's own challenge compares with the recording."""
    own = Game.objects.filter(player=request.player, kind=Kind.CHALLENGE)
    game, now = get_object_or_404(own.finished(), public_id=public_id), timezone.now()
    recorded = recordings.find(game.origin, now, request.user.pk)
    context = {
        "game": game,
        "recorded": recorded,
        "margin_ms": recorded and abs(game.time_ms - recorded.time_ms),
    }
    return render(request, "contests/challenges/comparison.html", context)


@require_safe
@never_cache
def share(request: Request, public_id: str) -> HttpResponse:
    """A dialog with the link to the viewer's own win, or with why it has none."""
    if not Game.objects.filter(player=request.player, public_id=public_id).exists():
        raise Http404
    recorded = recordings.find(public_id, timezone.now(), request.user.pk)
    return render(request, "contests/challenges/share.html#dialog", {"recorded": recorded})
