from typing import Any, cast

from django.contrib import messages as notices
from django.contrib.auth.decorators import login_required
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils import timezone
from django.views.decorators.cache import never_cache
from django.views.decorators.csrf import ensure_csrf_cookie
from django.views.decorators.http import require_POST, require_safe

from accounts import guests
from accounts.models import Player
from accounts.requests import Request
from games import choice, engine, storage
from games.models import Game, Kind, LevelName, Mode, State
from games.refusals import Refusal
from games.render.page import MODULES, page_context

WINS_WITH_TIPS = 3


@require_safe
@login_required
@never_cache
def play(request: Request) -> HttpResponse:
    return render(request, "games/play.html", _solo_context(request, cast(Player, request.user)))


@require_safe
@guests.welcome
@never_cache
@ensure_csrf_cookie
def try_it(request: Request) -> HttpResponse:
    if request.user.is_authenticated:
        return redirect(reverse("games:play", query=request.GET))
    context = _solo_context(request, request.player)
    context["modules"] += ["games/solo.js", "games/tips.js"]
    return render(request, "games/try.html", context | {"is_ready": True})


def _solo_context(request: Request, player: Player | None) -> dict[str, Any]:
    remembered = choice.remembered_fields(player) if player else choice.DEFAULTS
    try:
        chosen = choice.read_choice(remembered | request.GET.dict())
    except Refusal as refusal:
        notices.warning(request, refusal.text)
        chosen = choice.read_choice(remembered)
    game = _game_to_show(player, request.GET.get("game", "")) if player else None
    return page_context(player, game, timezone.now(), chosen.level) | {
        "can_restart": True,
        "needs_tips": not (player and _has_won_a_few(player)),
        "modules": [*MODULES, "games/aids.js"],
        "chosen": remembered | chosen.as_fields(),
        "levels": [(name, engine.LEVELS.get(name)) for name in LevelName],
        "field": engine.LEVELS[LevelName.FIELD],
        "modes": list(Mode),
        "sides": {"least": engine.MIN_SIDE, "most": engine.MAX_SIDE},
        "shown_level": game.level if game else chosen.level.slug,
        "shown_mode": game.mode if game else chosen.mode,
    }


def _game_to_show(player: Player, named: str) -> Game | None:
    """The practice game that the address names, or else the solo game."""
    # A database would refuse some characters that an address can hold.
    is_id = named.isascii() and named.isalnum()
    game = player.games.filter(public_id=named).first() if is_id else None
    if game and game.kind == Kind.PRACTICE:
        return game
    latest = storage.latest_solo_game(player.pk)
    if latest is None or latest.is_in_progress:
        return latest
    # A page adds its game to its address when that ends, for Back and a reload.
    if game and game.kind == Kind.SOLO and game.is_finished:
        return game if game == latest or game.ended_after(latest) else None
    return None


def _has_won_a_few(player: Player) -> bool:
    wins = player.games.on_record().filter(status=State.WON)
    return wins[:WINS_WITH_TIPS].count() == WINS_WITH_TIPS


@require_POST
@guests.required
def choose(request: Request, player: Player) -> HttpResponse:
    """Remember the picker's state. New game is what reports an impossible board."""
    try:
        choice.remember(player.pk, player.last_choice, choice.read_choice(request.POST.dict()))
    except Refusal as refusal:
        return HttpResponse(refusal.text, content_type="text/plain; charset=utf-8", status=422)
    return HttpResponse(status=204)
