"""What the buttons of a team's page, and the one that makes a team, do."""

from collections.abc import Callable
from functools import wraps

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect
from django.utils import timezone
from django.utils.html import escape
from django.views.decorators.http import require_POST
from django_htmx.http import HttpResponseClientRedirect

from accounts import guests
from accounts.models import Player
from accounts.requests import Request
from contests.coop import hosting, joining
from contests.coop.finding import turn_away, with_team
from contests.coop.models import Team
from contests.rooms import buttons
from games.refusals import Refusal

Button = Callable[[Request, Team, Player], HttpResponse | None]


def _button(view: Button) -> Callable[..., HttpResponse]:
    """Unless it answers otherwise, it leads back to the team's page."""

    @require_POST
    @with_team
    @wraps(view)
    def pressed(request: Request, team: Team) -> HttpResponse:
        try:
            if (player := request.player) is None:
                raise hosting.only_the_host()
            answer = view(request, team, player)
        except Refusal as refusal:
            if refusal.code == "not-host" and not request.htmx:
                return turn_away(request, refusal.text, 403)
            return _refuse(request, refusal.text, team.get_absolute_url())
        return answer or (HttpResponse() if request.htmx else redirect(team))

    return pressed


def _refuse(request: Request, text: str, back: str) -> HttpResponse:
    """A form that htmx sent stays as it was filled in, and shows the text."""
    if request.htmx:
        return HttpResponse(escape(text))
    messages.warning(request, text)
    return redirect(back)


def _check_host(team: Team, player: Player) -> None:
    if not team.is_hosted_by(player):
        raise hosting.only_the_host()


@require_POST
@guests.welcome
def create(request: Request) -> HttpResponse:
    try:
        options = hosting.read_options(request.POST.dict())
        team = hosting.create(guests.current_or_new(request), options, timezone.now())
    except (Refusal, guests.NoGuest) as error:
        return _refuse(request, str(error), "races:index")
    return HttpResponseClientRedirect(team.get_absolute_url()) if request.htmx else redirect(team)


@_button
def deal(request: Request, team: Team, player: Player) -> None:
    fields, options = request.POST.dict(), None
    if "level" in fields:
        _check_host(team, player)
        options = hosting.read_options(fields)
    shown, gives_up = request.POST.get("shown", ""), "gives-up" in fields
    hosting.deal(team, player, shown, timezone.now(), options, gives_up=gives_up)


@_button
def lock(request: Request, team: Team, player: Player) -> None:
    _check_host(team, player)
    hosting.set_locked(team, not buttons.is_undo(request), timezone.now())


@_button
def remove(request: Request, team: Team, player: Player) -> None:
    _check_host(team, player)
    is_removed = not buttons.is_undo(request)
    hosting.set_removed(team, buttons.member_id(request), is_removed, timezone.now())


@_button
def leave(request: Request, team: Team, player: Player) -> HttpResponse:
    joining.leave(team, player, timezone.now())
    return redirect("races:index")
