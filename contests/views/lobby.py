"""What the buttons of a race do. Each leads back to a page, which says why if it was refused."""

from collections.abc import Callable
from functools import wraps
from typing import cast

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils import timezone
from django.views.decorators.http import require_POST

from accounts.models import Player
from contests.models import Phase, Race
from contests.races import lobbies, running
from contests.views.races import no_race
from games.refusals import Refusal

# Gives the race to show next, if it is another.
Action = Callable[[HttpRequest, Race, Player], Race | None]


@require_POST
@login_required
def create(request: HttpRequest) -> HttpResponse:
    level = request.POST.get("level", "").strip().lower()
    try:
        return redirect(lobbies.create(cast(Player, request.user), level, timezone.now()))
    except Refusal as refusal:
        messages.warning(request, refusal.text)
        return redirect("contests:races")


def _button(action: Action) -> Callable[..., HttpResponse]:
    @require_POST
    @login_required
    @wraps(action)
    def view(request: HttpRequest, code: str) -> HttpResponse:
        if (race := running.find(code, timezone.now())) is None:
            return no_race(request)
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
