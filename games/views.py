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

from accounts import guest_question, guests, preferences, visitors
from accounts.models import Player
from accounts.requests import Request
from games import choice, engine, guest_games, storage
from games.kinds import Kind
from games.models import Game, LevelName, Mode, State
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
    if not request.player:
        context["preferences"] = preferences.PreferencesForm(instance=visitors.as_player(request))
    return render(request, "games/try.html", context | {"is_ready": True})


def _solo_context(request: Request, player: Player | None) -> dict[str, Any]:
    remembered = choice.remembered_fields(player or visitors.as_player(request))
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
@guests.welcome
def choose(request: Request) -> HttpResponse:
    """Remember the picker's state, or say why there is no such board."""
    try:
        chosen = choice.read_choice(request.POST.dict())
    except Refusal as refusal:
        return HttpResponse(refusal.text, content_type="text/plain; charset=utf-8", status=422)
    earlier = (request.player or visitors.as_player(request)).last_choice
    return preferences.store(request, {"last_choice": earlier | chosen.as_fields()})


@require_POST
@login_required
def keep_own_game(request: Request) -> HttpResponse:
    """A yes to the guest's games, but for the one in progress, which gives way to the account's."""
    guest = guest_question.asked_about(request)
    if guest and guest_games.under_way(cast(Player, request.user)):
        guest_games.end_solo_game(guest)
    return guest_question.answer(request, is_yes=True)
