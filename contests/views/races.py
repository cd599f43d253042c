"""The pages of races, and what their buttons do."""

from collections.abc import Callable
from datetime import datetime
from functools import wraps
from typing import Any, cast
from urllib.parse import urlsplit

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe
from django_htmx.http import HttpResponseClientRefresh

from accounts.models import Player
from contests import limits, news
from contests.models import Phase, Race
from contests.races import lobbies, running
from contests.views.viewer import has_solo_game, player_of
from games import engine
from games.models import MILLISECOND, LevelName
from games.refusals import Refusal
from games.render.page import MODULES, page_context

RECENT_RACES = 10
_THIS_COMPUTER = ("127.0.0.1", "localhost", "::1")


@require_safe
@never_cache
def index(request: HttpRequest) -> HttpResponse:
    now, player = timezone.now(), player_of(request)
    typed_code = request.GET.get("code", "").strip()
    if found := running.find(typed_code, now):
        return redirect(found)
    context = {
        "levels": [
            (LevelName(name), engine.LEVELS[name], limits.minutes(time_limit))
            for name, time_limit in limits.RACE_TIME.items()
        ],
        "fewest": limits.FEWEST_RACERS,
        "most": limits.MOST_RACERS,
        "typed_code": typed_code,
        "own_races": _races_of(player, now) if player else [],
    }
    return render(request, "contests/races.html", context)


@require_safe
@never_cache
def race(request: HttpRequest, code: str) -> HttpResponse:
    now, player = timezone.now(), player_of(request)
    if (race := running.find(code, now)) is None:
        return render(request, "contests/no_race.html", status=404)
    if race.code != code:
        return redirect(race)
    address = request.build_absolute_uri(race.get_absolute_url())
    game = running.game_of(race, request.user.pk)
    context = _role_context(race, player, now) | {
        "topic": news.race_topic(race.code),
        "level": engine.LEVELS[race.level],
        "minutes": limits.minutes(race.time_limit),
        "time_limit_ms": race.time_limit // MILLISECOND,
        "time_left_ms": (race.closes_at - now) // MILLISECOND,
    }
    if player and game:
        context |= page_context(player, game, now)
        return render(request, "contests/race_game.html", context)
    context |= {
        "address": address,
        "is_local": urlsplit(address).hostname in _THIS_COMPUTER,
        "game_files": [*MODULES, "games/board.css", "games/game.css"],
        "idle_ms": limits.IDLE_AFTER // MILLISECOND,
        "has_solo_game": has_solo_game(player),
    }
    return render(request, "contests/race.html", context)


@require_POST
@login_required
def role(request: HttpRequest, code: str) -> HttpResponse:
    """A page reports that it is open, and gets its buttons if the viewer's role has changed."""
    now, player = timezone.now(), cast(Player, request.user)
    if (race := running.find(code, now)) is None:
        return HttpResponseClientRefresh()
    lobbies.report_presence(race, player, now, is_idle="idle" in request.POST)
    context = _role_context(race, player, now)
    # Replacing a button between its press and its release would lose the click.
    if context["role"] == request.POST.get("role"):
        return HttpResponse(status=204)
    return render(request, "contests/role.html", context)


def _role_context(race: Race, player: Player | None, now: datetime) -> dict[str, Any]:
    return {
        "race": race,
        "phase": race.phase(now),
        "role": _role(race, player, now),
        "empty_minutes": limits.minutes(limits.EMPTY_LOBBY_TIME),
        "presence_seconds": limits.PRESENCE_EVERY.seconds,
    }


def _role(race: Race, player: Player | None, now: datetime) -> str:
    if race.phase(now) is not Phase.LOBBY:
        game = running.game_of(race, player.pk if player else None)
        return "watcher" if game is None else "racing" if game.is_in_progress else "done"
    if player is None:
        return "visitor"
    racers = lobbies.racers_in(race)
    if own := next((racer for racer in racers if racer.player == player), None):
        return "host" if own == lobbies.host_among(racers, now) else "ready"
    if race.racers.filter(player=player, is_removed=True).exists():
        return "removed"
    return "too-late" if len(racers) >= limits.MOST_RACERS else "invited"


def _races_of(player: Player, now: datetime) -> list[tuple[Race, Phase]]:
    races = Race.objects.filter(racers__player=player, racers__is_removed=False, party_code="")
    running.end_overdue(races, now)
    recent = races.exclude(starts_at=None, closes_at__lte=now).order_by("-pk")[:RECENT_RACES]
    return [(race, race.phase(now)) for race in recent]


@require_POST
@login_required
def create(request: HttpRequest) -> HttpResponse:
    level = request.POST.get("level", "").strip().lower()
    try:
        return redirect(lobbies.create(cast(Player, request.user), level, timezone.now()))
    except Refusal as refusal:
        messages.warning(request, refusal.text)
        return redirect("contests:races")


def _button(action: Callable[[HttpRequest, Race, Player], Race | None]) -> Callable[..., Any]:
    """Leads back to the race, or to the one that `action` gives, and says why if it refused."""

    @require_POST
    @login_required
    @wraps(action)
    def view(request: HttpRequest, code: str) -> HttpResponse:
        if (race := running.find(code, timezone.now())) is None:
            return render(request, "contests/no_race.html", status=404)
        try:
            return redirect(action(request, race, cast(Player, request.user)) or race)
        except Refusal as refusal:
            # A racer who pressed twice needs the board, and no notice that pushes it down.
            if refusal.code != Phase.RUNNING or not running.game_of(race, request.user.pk):
                messages.warning(request, refusal.text)
            return redirect(race)

    return view


@_button
def ready(request: HttpRequest, race: Race, player: Player) -> None:
    lobbies.join(race, player, timezone.now())


@_button
def leave(request: HttpRequest, race: Race, player: Player) -> None:
    lobbies.leave(race, player, timezone.now())


@_button
def remove(request: HttpRequest, race: Race, player: Player) -> None:
    lobbies.remove(race, player, request.POST.get("name", ""), timezone.now())


@_button
def start(request: HttpRequest, race: Race, player: Player) -> None:
    running.start(race, player)


@_button
def rematch(request: HttpRequest, race: Race, player: Player) -> Race:
    following = running.rematch(race, player, timezone.now())
    try:
        lobbies.join(following, player, timezone.now())
    except Refusal as refusal:
        if not running.game_of(following, player.pk):
            messages.warning(request, refusal.text)
    return following
