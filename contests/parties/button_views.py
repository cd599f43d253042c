"""What a host's buttons do. A form names the round that it means, so a stale page does no harm."""

from collections.abc import Callable
from contextlib import suppress
from functools import wraps

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from accounts import guests
from accounts.requests import Request
from contests import limits
from contests.parties import hosting, managing
from contests.parties.models import Party
from contests.parties.views import with_party
from contests.rooms import buttons
from games import engine
from games.refusals import Refusal

_UNDO_BUTTONS = "#changes"


@require_POST
@guests.welcome
def create(request: Request) -> HttpResponse:
    try:
        host = guests.current_or_new(request)
        return redirect(hosting.create(host, _options(request), timezone.now()))
    except (Refusal, guests.NoGuest) as error:
        messages.warning(request, str(error))
        return redirect("races:index")


def _options(request: Request, title: str = "") -> hosting.Options:
    usual = hosting.Options()
    count = buttons.number(request, "rounds") if "rounds" in request.POST else usual.round_count
    return hosting.Options(
        level=request.POST.get("level", usual.level).strip().lower(),
        round_count=count or 0,
        lives=1 if request.POST.get("mine") == "ends" else engine.PARTY_LIVES,
        host_plays="host_plays" in request.POST,
        title=request.POST.get("title", title),
    )


def _button(action: Callable[[Request, Party], str | None]) -> Callable[..., HttpResponse]:
    """Leads back to the party, at the place that `action` names, and says why if it refused."""

    @require_POST
    @with_party
    @wraps(action)
    def view(request: Request, party: Party) -> HttpResponse:
        try:
            if not party.is_hosted_by(request.player):
                raise Refusal("not-host", _("Only the host can do that."))
            return redirect(party.get_absolute_url() + (action(request, party) or ""))
        except Refusal as refusal:
            messages.warning(request, refusal.text)
        return redirect(party)

    return view


def _keep_options(request: Request, party: Party) -> None:
    """Each of the host's forms brings the options that their page shows, saved or not.

    Options that cannot be saved yet must not hold up a button that is about something else.
    """
    if "level" in request.POST:
        options = _options(request, party.title)
        if not max(party.rounds.count(), 1) <= options.round_count <= limits.MOST_ROUNDS:
            options = options._replace(round_count=party.round_count)
        with suppress(Refusal):
            hosting.configure(party, options, timezone.now())


@_button
def configure(request: Request, party: Party) -> None:
    hosting.configure(party, _options(request, party.title), timezone.now())


@_button
def start(request: Request, party: Party) -> None:
    options = _options(request, party.title) if "level" in request.POST else None
    hosting.start_round(party, buttons.number(request, "round"), options)


@_button
def end_round(request: Request, party: Party) -> None:
    hosting.end_round(party, timezone.now(), buttons.number(request, "round"))


@_button
def add_round(request: Request, party: Party) -> None:
    _keep_options(request, party)
    hosting.add_round(party, timezone.now(), buttons.number(request, "round"))


@_button
def finish(request: Request, party: Party) -> None:
    hosting.finish(party, timezone.now(), buttons.number(request, "round"))


@_button
def lock(request: Request, party: Party) -> None:
    _keep_options(request, party)
    hosting.set_locked(party, not buttons.is_undo(request), timezone.now())


@_button
def rename(request: Request, party: Party) -> str:
    _keep_options(request, party)
    if buttons.is_undo(request):
        managing.undo_rename(party, buttons.member_id(request), timezone.now())
    else:
        managing.rename(
            party, buttons.member_id(request), request.POST.get("nickname", ""), timezone.now()
        )
    return _UNDO_BUTTONS


@_button
def remove(request: Request, party: Party) -> str:
    _keep_options(request, party)
    is_removed = not buttons.is_undo(request)
    managing.set_removed(party, buttons.member_id(request), is_removed, timezone.now())
    return _UNDO_BUTTONS
