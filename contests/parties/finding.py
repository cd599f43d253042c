"""From a code to its party, with a limit on guessing."""

from django.conf import settings
from django.utils.crypto import get_random_string
from django.utils.translation import gettext as _

from accounts import limits
from accounts.requests import Request
from contests import codes
from contests.parties.models import Party
from contests.rooms import members
from games.refusals import Refusal

TOO_MANY_GUESSES = "guess-rate"


class SignInFirst(Exception):
    """The party is a group's, and the visitor may be one of its members."""

    def __init__(self, party: Party) -> None:
        self.address = party.get_absolute_url()


def find(request: Request, typed_code: str) -> Party:
    """Raises a Refusal for a wrong code, and after too many of those for a right one too.

    A party's host and members are never held up. A group's party is not there for others.
    """
    party = Party.objects.select_related("host").filter(code=codes.read_code(typed_code)).first()
    player = request.player
    if party and party.group_id:
        if party.is_seen_by(request.user.pk):
            return party
        if not request.user.is_authenticated and _may_guess(request, is_wrong=False):
            raise SignInFirst(party)
        party = None
    if party and (party.is_hosted_by(player) or members.of(party, player)):
        return party
    if not _may_guess(request, is_wrong=party is None):
        text = _("Too many wrong codes have been tried. Wait a minute, and try again.")
        raise Refusal(TOO_MANY_GUESSES, text)
    if party is None:
        raise Refusal("no-party", _("No party has that code. A code is 8 letters and digits."))
    return party


def _may_guess(request: Request, *, is_wrong: bool) -> bool:
    browser = request.COOKIES.get(settings.CSRF_COOKIE_NAME) or get_random_string(32)
    counted = (
        (limits.WRONG_PARTY_CODES, browser),
        (limits.WRONG_PARTY_CODES_OF_A_NETWORK, limits.network(request)),
    )
    return all(limit.spend(who) if is_wrong else limit.has_room(who) for limit, who in counted)
