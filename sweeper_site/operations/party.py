"""The party of `sweeper party`, and what the command prints about it."""

import io
import sys
from collections.abc import Iterator
from datetime import datetime, timedelta

import segno
from django.conf import settings
from django.db import transaction
from django.utils import timezone

from contests import codes
from contests.models import Party, PartyPhase
from contests.parties import host_link, hosting, joining_address, state
from sweeper_site.server.listening import Bind

RESUMED_WITHIN = timedelta(hours=12)
# Time enough to fetch the results after a crash, and shorter than the break before the next class.
FINISHED_RESUMED_WITHIN = timedelta(minutes=10)
# Other parties belong to the site's players, and the command must never hand one of those over.
_CODE_FILE = "party-code"


def greeting(bind: Bind, program: str, is_new: bool) -> Iterator[str]:
    """Make a party, or take up the last one, and give the lines that tell how to join and host."""
    now = timezone.now()
    resumed = None if is_new else _last_party(now)
    with transaction.atomic():
        party = resumed or hosting.create(None, hosting.Options(), now)
        link = host_link.issue(party, now)
    (settings.DATA_DIR / _CODE_FILE).write_text(party.code)
    site = settings.SWEEPER_PUBLIC_URL or bind.urls()[0].rstrip("/")
    address = site + party.get_absolute_url()
    yield ""
    yield _qr_code(address)
    if resumed:
        yield f"The last party goes on. For a fresh one: {program} party --new"
    yield f"Players join at:  {address}"
    yield f"The big screen:   {address}screen/"
    yield f"To be the host:   {site}{link}"
    yield "That link works once. Use it before you show this window to the room."
    if joining_address.is_local(site):
        yield "Warning: no phone can reach this address. Join a network, and run this again."
    elif not settings.SWEEPER_PUBLIC_URL:
        yield "Phones must be on the same network, and the firewall must let them in."
    if settings.SWEEPER_MEMBERS_ONLY:
        yield "Visitors see the party and nothing else. Ctrl-C stops the site."


def _last_party(now: datetime) -> Party | None:
    try:
        code = codes.read_code((settings.DATA_DIR / _CODE_FILE).read_text(errors="replace"))
    except FileNotFoundError:
        return None
    party = Party.objects.filter(code=code, changed_at__gt=now - RESUMED_WITHIN).first()
    if party is None:
        return None
    is_finished = state.read(party, now).phase is PartyPhase.FINISHED
    return None if is_finished and now - party.changed_at > FINISHED_RESUMED_WITHIN else party


def _qr_code(address: str) -> str:
    """Half blocks keep it within a small window, where the output's encoding has them."""
    drawn, has_blocks = io.StringIO(), sys.stdout.encoding.lower().startswith("utf")
    segno.make_qr(address).terminal(drawn, border=2, compact=has_blocks)
    lines = drawn.getvalue().splitlines()
    # White on black whatever the terminal's theme, since many cameras read no negative.
    colours = "\033[97;40m{}\033[0m" if sys.stdout.isatty() else "{}"
    return "\n".join(map(colours.format, lines))
