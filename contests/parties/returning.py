"""Giving a guest their place back, on a browser that does not know them.

The host is shown a code for the place. It is worked out from who holds the place and from the
time, so nothing is stored, and it is spent as soon as the place has moved.
"""

from datetime import datetime

from django.utils.crypto import constant_time_compare, salted_hmac
from django.utils.translation import gettext as _

from accounts.models import Player
from contests import codes, limits
from contests.parties.models import Party
from contests.parties.state import changing
from contests.rooms import members, merging
from contests.rooms.models import Member
from games import guest_games
from games.models import Game
from games.refusals import Refusal


def can_be_given_back(member: Member) -> bool:
    """An account's place comes back with signing in, and the host's with the host's link."""
    is_host = member.player_id == member.room.host_id
    return member.player.is_guest and not (is_host or member.is_removed)


def code_for(member: Member, now: datetime) -> str:
    period = int(now.timestamp() // limits.RETURN_CODE_TIME.total_seconds())
    secret = salted_hmac(__name__, f"{member.pk} {member.player_id} {period}", algorithm="sha256")
    return codes.code_from(secret.digest())


def find(party: Party, typed_code: str, now: datetime) -> Member:
    code = codes.read_code(typed_code) or ""
    for member in filter(can_be_given_back, party.members.taking_part().select_related("player")):
        # A code that was shown at the end of its period lasts through the next.
        valid = (code_for(member, at) for at in (now, now - limits.RETURN_CODE_TIME))
        if any(constant_time_compare(code, each) for each in valid):
            return member
    text = _("That code is wrong, used or too old. Ask the host for a new one.")
    raise Refusal("return-code", text)


def take_back(party: Party, typed_code: str, player: Player, now: datetime) -> None:
    """Any place that the player has taken in the meantime becomes part of it."""
    with changing(party, now):
        members.check_may_join(party, player)
        member = find(party, typed_code, now)
        for game in Game.objects.filter(run__member=member).exclude(player=player):
            guest_games.move(game, player)
        merging.hand_over(member, player, keeps_name=True)
