from typing import Any, cast

from django.contrib import messages as notices
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils import timezone
from django.views.decorators.cache import never_cache
from django.views.decorators.csrf import ensure_csrf_cookie
from django.views.decorators.http import require_POST, require_safe

from accounts import guests
from accounts.models import Player
from games import choice, engine
from games.models import Game, LevelName, Mode, State
from games.refusals import Refusal
from games.render.page import MODULES, page_context


@require_safe
@login_required
@never_cache
def play(request: HttpRequest) -> HttpResponse:
    return render(request, "games/play.html", _solo_context(request, cast(Player, request.user)))


@require_safe
@guests.welcome
@never_cache
@ensure_csrf_cookie
def try_it(request: HttpRequest) -> HttpResponse:
    if request.user.is_authenticated:
        return redirect(reverse("games:play", query=request.GET))
    context = _solo_context(request, guests.current(request))
    context["modules"] += ["games/solo.js", "games/tips.js"]
    return render(request, "games/try.html", context | {"is_ready": True})


def _solo_context(request: HttpRequest, player: Player | None) -> dict[str, Any]:
    remembered = choice.remembered_fields(player) if player else choice.DEFAULTS
    try:
        chosen = choice.read_choice(remembered | request.GET.dict())
    except Refusal as refusal:
        notices.warning(request, refusal.text)
        chosen = choice.read_choice(remembered)
    game = player.games.solo().order_by("-pk").first() if player else None
    # A page adds its game to its address when that ends, for Back and a reload.
    if game and not (game.is_in_progress or _is_named(game, request)):
        game = None
    return page_context(player, game, timezone.now(), chosen.level) | {
        "can_restart": True,
        "modules": [*MODULES, "games/aids.js"],
        "chosen": remembered | chosen.as_fields(),
        "levels": [(name, engine.LEVELS.get(name)) for name in LevelName],
        "modes": list(Mode),
        "sides": {"least": engine.MIN_SIDE, "most": engine.MAX_SIDE},
        "shown_level": game.level if game else chosen.level.slug,
        "shown_mode": game.mode if game else chosen.mode,
    }


def _is_named(game: Game, request: HttpRequest) -> bool:
    return game.public_id == request.GET.get("game") and game.status != State.ABANDONED


@require_POST
@guests.required
def choose(request: HttpRequest, player: Player) -> HttpResponse:
    """Remember the picker's state. New game is what reports an impossible board."""
    try:
        choice.remember(player.pk, player.last_choice, choice.read_choice(request.POST.dict()))
    except Refusal as refusal:
        return HttpResponse(refusal.text, content_type="text/plain; charset=utf-8", status=422)
    return HttpResponse(status=204)
