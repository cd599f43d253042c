"""A party in a room: the projector's screen, the host's link and the download of the results."""

from urllib.parse import urlsplit

from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.utils.http import content_disposition_header
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods, require_safe

from accounts import guests, invitations
from accounts.requests import Request
from contests.parties import host_link, joining_address, separators, spreadsheet
from contests.parties.models import Party
from contests.parties.state import read
from contests.parties.views import refuse, with_party
from contests.rooms import topics
from games.refusals import Refusal
from leaderboard.spreadsheets import XLSX


@require_safe
@with_party
def screen(request: Request, party: Party) -> HttpResponse:
    """For anyone with the code, because the projector's computer need not be the host's."""
    return screen_page(request, party, topics.signed(topics.PARTY_SCREEN, party.code))


def screen_page(
    request: Request, party: Party, topic: str, template: str = "contests/parties/screen.html"
) -> HttpResponse:
    address = joining_address.of(request, party)
    context = {
        "party": party,
        "now": timezone.now(),
        "topic": topic,
        "folder": party.get_absolute_url().split("/")[1],
        "address": address,
        "site": urlsplit(address).netloc,
        "sites": [urlsplit(site).netloc for site in invitations.sites(request)],
        "is_local": invitations.is_local(address),
        "qr": invitations.qr_svg(address),
    }
    return render(request, template, context)


@require_safe
@with_party
def results(request: Request, party: Party, suffix: str) -> HttpResponse:
    if not party.can_be_downloaded_by(request.player):
        return refuse(request, party, _("Only the host can download the results."))
    return download(request, party, suffix, f"party-{party.created_at:%Y-%m-%d}")


def download(request: Request, party: Party, suffix: str, label: str) -> HttpResponse:
    if suffix == "xlsx":
        content, kind = spreadsheet.as_xlsx(read(party)), XLSX
    else:
        content = spreadsheet.as_csv(read(party), separators.of(request))
        kind = "text/csv; charset=utf-8"
    name = f"sweeper-{label}-{party.code}.{suffix}"
    disposition = content_disposition_header(True, name)
    return HttpResponse(content, kind, headers={"Content-Disposition": disposition})


@require_http_methods(["GET", "HEAD", "POST"])
@with_party
def claim(request: Request, party: Party) -> HttpResponse:
    """Opening the link only shows a button, so that a preview or a prefetch does not use it up."""
    key, player = request.GET.get("key", ""), request.player
    try:
        host_link.check(party, key, player)
        if request.method != "POST" and host_link.is_unused(party, key):
            return render(request, "contests/parties/host_only.html", {"party": party})
        if player is None:
            guests.current_or_new(request, for_party=True)
            # The link is spent only once the browser has its cookie, in case an answer is lost.
            return redirect(request.get_full_path(), preserve_request=True)
        if request.method == "POST":
            host_link.claim(party, key, player, timezone.now())
    except (Refusal, guests.NoGuest) as error:
        return refuse(request, party, str(error))
    return redirect(party)
