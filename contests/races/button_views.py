"""What the buttons on the pages of races do."""

from collections.abc import Callable
from functools import wraps
from typing import Any, cast

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from accounts.models import Player
from accounts.requests import Request
from contests.challenges import recordings
from contests.races import lobbies, quick, starting
from contests.races.finding import with_race
from contests.races.models import Phase, Race
from contests.rooms import banner, buttons, rounds
from games.refusals import Refusal


@require_POST
@login_required
def create(request: Request) -> HttpResponse:
    level = request.POST.get("level", "").strip().lower()
    player, is_public = cast(Player, request.user), "public" in request.POST
    return _enter(
        request, lambda: lobbies.create(player, level, timezone.now(), is_public=is_public)
    )


@require_POST
@login_required
def quick_race(request: Request) -> HttpResponse:
    return _enter(request, lambda: quick.enter(cast(Player, request.user), timezone.now()))


def _enter(request: Request, join: Callable[[], Race]) -> HttpResponse:
    try:
        race = join()
    except Refusal as refusal:
        messages.warning(request, refusal.text)
        return redirect("races:index")
    banner.watch(request)
    return redirect(race)


def _button(action: Callable[[Request, Race, Player], Race | str | None]) -> Callable[..., Any]:
    """Leads back to the race, or to where `action` says, and says why if it refused."""

    @require_POST
    @login_required
    @with_race
    @wraps(action)
    def view(request: Request, race: Race) -> HttpResponse:
        try:
            return redirect(action(request, race, cast(Player, request.user)) or race)
        except Refusal as refusal:
            # A racer who pressed twice needs the board, and no notice that pushes it down.
            if refusal.code != Phase.RUNNING or not rounds.game_of(race, request.user.pk):
                messages.warning(request, refusal.text)
            return redirect(race)

    return view


@_button
def ready(request: Request, race: Race, player: Player) -> None:
    lobbies.join(race, player, timezone.now())
    banner.watch(request)


@_button
def leave(request: Request, race: Race, player: Player) -> None:
    lobbies.leave(race, player, timezone.now())


@_button
def step_away(request: Request, race: Race, player: Player) -> str:
    """To the recording that the form names, or else to a solo board, while the wait goes on."""
    now, address = timezone.now(), reverse("games:play", query={"level": race.level})
    if "game" in request.POST:
        if (recording := recordings.find(request.POST["game"], now)) is None:
            raise Refusal("no-recording", _("That recording can no longer be raced."))
        address = reverse("challenges:challenge", args=[recording.public_id])
    lobbies.step_away(race, player, now)
    banner.watch(request)
    return address


@_button
def remove(request: Request, race: Race, player: Player) -> None:
    is_removed = not buttons.is_undo(request)
    lobbies.set_removed(race, player, buttons.member_id(request), is_removed, timezone.now())


@_button
def show_boards(request: Request, race: Race, player: Player) -> None:
    lobbies.show_boards(race, player, request.POST.get("shown") == "yes", timezone.now())


@_button
def give_up(request: Request, race: Race, player: Player) -> None:
    rounds.give_up(race, player.pk, timezone.now())


@_button
def start(request: Request, race: Race, player: Player) -> None:
    starting.start(race, player)


@_button
def rematch(request: Request, race: Race, player: Player) -> Race:
    following = starting.rematch(race, player, timezone.now())
    banner.watch(request)
    try:
        lobbies.join(following, player, timezone.now())
    except Refusal as refusal:
        if not rounds.game_of(following, player.pk):
            messages.warning(request, refusal.text)
    return following
