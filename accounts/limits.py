"""Limits on forms and guesses. A whole school can stand behind one network address."""

import ipaddress
from collections.abc import Callable
from dataclasses import dataclass
from functools import wraps
from hashlib import sha256
from time import time
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from accounts import allowance

MINUTE, HOUR = 60, 3600

View = Callable[..., HttpResponse]


@dataclass
class Limit:
    """`most` at once, and as many again over each period. `who` names whoever is counted."""

    name: str
    most: int
    seconds: int

    def spend(self, who: object) -> bool:
        return not allowance.spend_shared(self._key(who), self._rate, 1, time())

    def give_back(self, who: object) -> None:
        allowance.spend_shared(self._key(who), self._rate, -1, time())

    def has_room(self, who: object) -> bool:
        return not allowance.shared(self._key(who), self._rate).spend(1, time())

    @property
    def _rate(self) -> allowance.Rate:
        return allowance.Rate(self.most / self.seconds, self.most)

    def _key(self, who: object) -> str:
        return f"{self.name}:{sha256(ascii(who).encode()).hexdigest()}"


NEW_GUESTS = Limit("new-guests", 200, HOUR)
# Counted by account, so that guessing one password is slow from any number of addresses.
WRONG_PASSWORDS = Limit("wrong-passwords", 10, 10 * MINUTE)
WRONG_PASSWORDS_OF_A_NETWORK = Limit("wrong-passwords-of-a-network", 60, MINUTE)
# Tried through the check of a name.
WRONG_JOIN_CODES = Limit("wrong-join-codes", 120, MINUTE)
# One browser meets its own limit long before it can use up its class's.
WRONG_PARTY_CODES = Limit("wrong-party-codes", 20, MINUTE)
WRONG_PARTY_CODES_OF_A_NETWORK = Limit("wrong-party-codes-of-a-network", 120, MINUTE)
CONFIRMATION_MAILS = Limit("confirmation-mails", 1, 3 * MINUTE)
ADDRESS_CHANGES = Limit("address-changes", 10, MINUTE)
REPORTS = Limit("reports", 30, HOUR)

# Those that allauth applies to its own views, in its notation.
RATE_LIMITS = {
    # Every submitted form counts, so these leave room for 40 pupils and their mistakes.
    "signup": "200/m/ip",
    "login": "200/m/ip",
    "reset_password": "60/m/ip,5/m/key",
    "reset_password_from_key": "120/m/ip",
    "change_password": "10/m/user",
    # WRONG_PASSWORDS and CONFIRMATION_MAILS take the place of these.
    "login_failed": None,
    "confirm_email": None,
}


def network(request: HttpRequest) -> str:
    """Whoever has one IPv6 address has all that share its first 64 bits."""
    text: str = request.META.get("REMOTE_ADDR", "")
    if ":" not in text:
        return text
    address = ipaddress.IPv6Address(text)
    return str(address.ipv4_mapped or ipaddress.IPv6Network((address, 64), strict=False))


def for_each_account(limit: Limit) -> Callable[[View], View]:
    """Counts the forms that are sent to a view, and past the limit answers 429."""

    def decorate(view: View) -> View:
        @wraps(view)
        def limited(request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
            if request.method == "POST" and not limit.spend(request.user.pk):
                return render(request, "429.html", status=429)
            return view(request, *args, **kwargs)

        return limited

    return decorate
