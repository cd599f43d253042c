"""From a code to its party, with a limit on guessing."""

from django.utils.translation import gettext as _

from accounts.requests import Request
from contests import codes
from contests.parties.models import Party
from contests.rooms import guessing, members
from games.refusals import Refusal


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
        if not request.user.is_authenticated and guessing.is_allowed(request, is_wrong=False):
            raise SignInFirst(party)
        party = None
    if party and (party.is_hosted_by(player) or members.of(party, player)):
        return party
    guessing.check(request, is_wrong=party is None)
    if party is None:
        raise Refusal("no-party", _("No party has that code. A code is 8 letters and digits."))
    return party
