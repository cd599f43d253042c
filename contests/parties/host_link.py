"""The one-time link that makes a browser a party's host. Only a hash of its key is stored."""

import secrets
from datetime import datetime
from hashlib import sha256

from django.urls import reverse
from django.utils.crypto import constant_time_compare
from django.utils.translation import gettext as _

from accounts.models import Player
from contests.parties.models import Party
from contests.parties.state import changing
from games.refusals import Refusal


def issue(party: Party, now: datetime) -> str:
    """The path of a link that replaces any earlier one. A host stays until it is used."""
    key = secrets.token_hex(16)
    with changing(party, now):
        party.host_link_hash = _hash(key)
    return reverse("party:claim", args=[party.code], query={"key": key})


def is_unused(party: Party, key: str) -> bool:
    return constant_time_compare(party.host_link_hash, _hash(key.strip().lower()))


def check(party: Party, key: str, player: Player | None) -> None:
    """The host is not refused a link that is spent, since they may have pressed twice."""
    if not (is_unused(party, key) or party.is_hosted_by(player)):
        text = _(
            "This link has been used, or is not the latest. For a new one, stop “sweeper party”"
            " and run it again: the party goes on where it was."
        )
        raise Refusal("host-link", text)


def claim(party: Party, key: str, player: Player, now: datetime) -> None:
    """It spends the link also for one who is the host already: others may get to see it."""
    with changing(party, now):
        check(party, key, player)
        if is_unused(party, key):
            party.host, party.host_link_hash = player, ""


def _hash(key: str) -> str:
    return sha256(key.encode()).hexdigest()
