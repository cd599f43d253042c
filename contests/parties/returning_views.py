"""Giving a place back: the host's page with the code, and the page that takes it."""

from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods, require_safe

from accounts import guests, invitations
from accounts.requests import Request
from contests import limits
from contests.parties import joining_address, managing, returning
from contests.parties.models import Party
from contests.parties.views import refuse, with_party
from contests.rooms import banner, members
from games.refusals import Refusal

# So that a double tap is not told that its code is spent.
_SPENT_CODE = "spent_return_code"


@require_safe
@with_party
def give_back(request: Request, party: Party, member_id: int) -> HttpResponse:
    if not party.is_hosted_by(request.player):
        return refuse(request, party, _("Only the host can do that."))
    try:
        member = managing.find(party, member_id)
    except Refusal as refusal:
        return refuse(request, party, refusal.text)
    if not returning.can_be_given_back(member):
        return redirect(party)
    code = returning.code_for(member, timezone.now())
    site = joining_address.of(request, party).removesuffix(party.get_absolute_url())
    address = site + reverse("party:take_back", args=[party.code], query={"key": code})
    context = {
        "party": party,
        "member": member,
        "code": code,
        "qr": invitations.qr_svg(address),
        "minutes": limits.minutes(limits.RETURN_CODE_TIME),
    }
    return render(request, "contests/parties/give_back.html", context)


@require_http_methods(["GET", "HEAD", "POST"])
@with_party
def take_back(request: Request, party: Party) -> HttpResponse:
    typed, problem = request.POST.get("key", request.GET.get("key", "")), ""
    if request.method == "POST":
        try:
            return _take_back(request, party, typed)
        except (Refusal, guests.NoGuest) as error:
            problem = str(error)
    context = {
        "party": party,
        "typed": typed,
        "problem": problem,
        "own": members.of(party, request.player),
    }
    return render(request, "contests/parties/take_back.html", context)


def _take_back(request: Request, party: Party, typed: str) -> HttpResponse:
    if party.is_hosted_by(request.player):
        raise Refusal("is-host", _("This is the host’s browser. Use the code on the player’s own."))
    if request.player is None:
        returning.find(party, typed, timezone.now())
        guests.current_or_new(request, for_party=True)
        # The code is spent only once the browser has its cookie, in case an answer is lost.
        return redirect(request.path, preserve_request=True)
    if request.session.get(_SPENT_CODE) != typed:
        returning.take_back(party, typed, request.player, timezone.now())
        request.session[_SPENT_CODE] = typed
        banner.watch(request)
    return redirect(party)
