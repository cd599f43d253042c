"""The party of `sweeper party`, and what the command prints about it."""

import io
import sys
from collections.abc import Iterator
from datetime import datetime, timedelta

import segno
from django.conf import settings
from django.db import transaction
from django.utils import timezone

from accounts import invitations
from contests import codes
from contests.parties import host_link, hosting, state
from contests.parties.models import Party
from sweeper_site.configuration.variables import SetUpError
from sweeper_site.server.listening import Bind

# Time enough to start again after a crash, and shorter than the break before the next class.
RESUMED_WITHIN = timedelta(minutes=10)
# The command's own parties, the latest last. It must never hand over one of the site's players'.
_CODES_FILE = "party-code"


def greeting(bind: Bind, program: str, is_new: bool, asked_code: str | None) -> Iterator[str]:
    """Make a party, or take one up, and give the lines that tell how to join and host."""
    now, earlier = timezone.now(), _own_parties()
    resumed = _asked_for(earlier, asked_code) if asked_code is not None else None
    if earlier and not (resumed or is_new) and _was_just_left(earlier[-1], now):
        resumed = earlier[-1]
    with transaction.atomic():
        party = resumed or hosting.create(None, hosting.Options(), now)
        link = host_link.issue(party, now)
    others = [each for each in earlier if each != party]
    _note([*others, party])
    site = settings.SWEEPER_PUBLIC_URL or bind.urls()[0].rstrip("/")
    address = site + party.get_absolute_url()
    own_site = settings.SWEEPER_PUBLIC_URL or bind.own_site()
    yield ""
    yield _qr_code(address)
    if resumed:
        yield f"The party of {_date_of(party)} goes on. For a fresh one: {program} party --new"
    elif played := [each for each in others if each.rounds.exists()]:
        last = played[-1]
        yield f"This is a new party. The results of {_date_of(last)} are kept."
        yield f"  Its host finds them at: {own_site}{last.get_absolute_url()}"
        yield f"  To be its host again:   {program} party --resume {last.code}"
    yield f"Players join at:  {address}"
    yield f"The big screen:   {own_site}{party.get_absolute_url()}screen/"
    yield f"To be the host:   {own_site}{link}"
    yield "That link works once. Use it before you show this window to the room."
    if own_site != site:
        yield f"On another computer, begin those two links with {site}"
    if invitations.is_local(site):
        yield "Warning: no phone can reach this address. Join a network, and run this again."
    elif not settings.SWEEPER_PUBLIC_URL:
        yield "Phones must be on the same network, and the firewall must let them in."
    if settings.SWEEPER_MEMBERS_ONLY:
        yield "Visitors see the party and nothing else. Ctrl-C stops the site."


def _own_parties() -> list[Party]:
    try:
        noted = (settings.DATA_DIR / _CODES_FILE).read_text(errors="replace").split()
    except FileNotFoundError:
        return []
    own_codes = list(filter(None, map(codes.read_code, noted)))
    stored = Party.objects.in_bulk(own_codes, field_name="code")
    return [stored[code] for code in own_codes if code in stored]


def _note(parties: list[Party]) -> None:
    """Replaced in one step, so that a crash loses no party's code."""
    draft = settings.DATA_DIR / f"{_CODES_FILE}.new"
    draft.write_text("".join(f"{party.code}\n" for party in parties))
    draft.replace(settings.DATA_DIR / _CODES_FILE)


def _asked_for(parties: list[Party], typed_code: str) -> Party:
    for party in parties:
        if party.code == codes.read_code(typed_code):
            return party
    latest = ", ".join(f"{party.code} ({_date_of(party)})" for party in parties[:-6:-1])
    raise SetUpError(
        f"This command has made no party with the code {typed_code!r}."
        + (f" Its latest are {latest}." if latest else "")
    )


def _was_just_left(party: Party, now: datetime) -> bool:
    return now - state.last_activity(party, now) <= RESUMED_WITHIN


def _date_of(party: Party) -> str:
    """By this computer's clock, as its user reads it."""
    return f"{party.created_at.astimezone():%Y-%m-%d %H:%M %Z}"


def _qr_code(address: str) -> str:
    """Half blocks keep it within a small window, where the output's encoding has them."""
    drawn, has_blocks = io.StringIO(), sys.stdout.encoding.lower().startswith("utf")
    segno.make_qr(address).terminal(drawn, border=2, compact=has_blocks)
    lines = drawn.getvalue().splitlines()
    # White on black whatever the terminal's theme, since many cameras read no negative.
    colours = "\033[97;40m{}\033[0m" if sys.stdout.isatty() else "{}"
    return "\n".join(map(colours.format, lines))
