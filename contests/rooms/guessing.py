"""The limit on trying codes, for the rooms that let in whoever knows theirs."""

from django.conf import settings
from django.utils.crypto import get_random_string
from django.utils.translation import gettext as _

from accounts import limits
from accounts.requests import Request
from games.refusals import Refusal

TOO_MANY = "guess-rate"


def check(request: Request, *, is_wrong: bool) -> None:
    """After too many wrong codes, a right one is refused too."""
    if not is_allowed(request, is_wrong=is_wrong):
        raise Refusal(
            TOO_MANY, _("Too many wrong codes have been tried. Wait a minute, and try again.")
        )


def is_allowed(request: Request, *, is_wrong: bool) -> bool:
    browser = request.COOKIES.get(settings.CSRF_COOKIE_NAME) or get_random_string(32)
    counted = (
        (limits.WRONG_PARTY_CODES, browser),
        (limits.WRONG_PARTY_CODES_OF_A_NETWORK, limits.network(request)),
    )
    return all(limit.spend(who) if is_wrong else limit.has_room(who) for limit, who in counted)
