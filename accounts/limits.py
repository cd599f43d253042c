"""Limits on forms and guesses. A whole school can stand behind one network address."""

import ipaddress
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import wraps
from hashlib import sha256
from time import sleep, time
from typing import Any

from django.core.cache import cache
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

MINUTE, HOUR = 60, 3600
# A process that is killed while it counts holds the others up for this long.
_LOCK_SECONDS = 2

View = Callable[..., HttpResponse]


@dataclass
class Limit:
    """No span of `seconds` holds more than `most`. `who` names whoever is counted.

    Not an Allowance, which refills as it is spent, and so would let twice as many guesses through.
    """

    name: str
    most: int
    seconds: int

    def spend(self, who: object) -> bool:
        with self._changing(who) as uses:
            if has_room := len(uses) < self.most:
                uses.append(time())
        return has_room

    def give_back(self, who: object) -> None:
        with self._changing(who) as uses:
            del uses[-1:]

    def has_room(self, who: object) -> bool:
        return len(self._uses(who)) < self.most

    def _uses(self, who: object) -> list[float]:
        now = time()
        # Some lie in the future if the clock was set back.
        return [at for at in cache.get(self._key(who), ()) if abs(now - at) < self.seconds]

    @contextmanager
    def _changing(self, who: object) -> Iterator[list[float]]:
        """One thread of one process at a time, since reading and writing are two steps."""
        key = self._key(who)
        while not cache.add(f"{key}:lock", True, _LOCK_SECONDS):
            sleep(0.002)
        try:
            yield (uses := self._uses(who))
            cache.set(key, uses, self.seconds)
        finally:
            cache.delete(f"{key}:lock")

    def _key(self, who: object) -> str:
        return f"{self.name}:{sha256(ascii(who).encode()).hexdigest()}"


NEW_GUESTS = Limit("new-guests", 200, HOUR)
# Counted by account, so that guessing one password is slow from any number of addresses.
WRONG_PASSWORDS = Limit("wrong-passwords", 10, 10 * MINUTE)
WRONG_PASSWORDS_OF_A_NETWORK = Limit("wrong-passwords-of-a-network", 60, MINUTE)
# Of two-step sign-in, by account. A new password does not lift it, or a mailbox would be enough.
WRONG_CODES = Limit("wrong-codes", 5, 10 * MINUTE)
# Each makes the site ask the provider of single sign-on.
VISITS_TO_THE_PROVIDER = Limit("visits-to-the-provider", 200, MINUTE)
NEWCOMER_FORMS = Limit("newcomer-forms", 200, MINUTE)
# Tried through the check of a name.
WRONG_JOIN_CODES = Limit("wrong-join-codes", 120, MINUTE)
# One browser meets its own limit long before it can use up its class's.
WRONG_PARTY_CODES = Limit("wrong-party-codes", 20, MINUTE)
WRONG_PARTY_CODES_OF_A_NETWORK = Limit("wrong-party-codes-of-a-network", 120, MINUTE)
CONFIRMATION_MAILS = Limit("confirmation-mails", 1, 3 * MINUTE)
ADDRESS_CHANGES = Limit("address-changes", 10, MINUTE)
REPORTS = Limit("reports", 30, HOUR)
SETS_OF_SLIPS = Limit("sets-of-slips", 20, MINUTE)
API_REQUESTS = Limit("api-requests", 300, MINUTE)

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
    return _for_each(limit, lambda request: request.user.pk)


def for_each_network(limit: Limit) -> Callable[[View], View]:
    return _for_each(limit, network)


def _for_each(limit: Limit, who: Callable[[HttpRequest], object]) -> Callable[[View], View]:
    """Counts the forms that are sent to a view, and past the limit answers 429."""

    def decorate(view: View) -> View:
        @wraps(view)
        def limited(request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
            if request.method == "POST" and not limit.spend(who(request)):
                return render(request, "429.html", status=429)
            return view(request, *args, **kwargs)

        return limited

    return decorate
