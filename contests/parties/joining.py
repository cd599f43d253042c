"""Getting into a party, under a nickname that nobody else there has."""

from datetime import datetime

from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _

from accounts import names
from accounts.models import Player
from contests.parties.models import Party
from contests.parties.state import State, changing
from contests.rooms import members
from contests.rooms.models import Member
from games.refusals import Refusal


def check_door(state: State) -> None:
    """Raise the Refusal, if any, that a newcomer gets under any nickname."""
    state.check_not_finished()
    if state.party.is_locked:
        raise Refusal("locked", _("The host has locked this party. Ask them to let you in."))
    members.check_space(state.party)


def join(party: Party, player: Player, typed: str, now: datetime, browser_hash: str = "") -> Member:
    """Joining twice changes nothing. A latecomer plays from the next round."""
    with changing(party, now) as state:
        if own := members.already_in(party, player):
            return own
        check_door(state)
        nickname = "" if party.group_id else free_nickname(party, typed)
        return members.add(party, player, now, nickname=nickname, browser_hash=browser_hash)


def free_nickname(party: Party, typed: str, member: Member | None = None) -> str:
    """The nickname that was typed, if nobody but `member` has it."""
    nickname = names.tidy(typed)
    try:
        names.check_nickname(nickname)
    except ValidationError as error:
        raise Refusal("nickname", error.messages[0]) from None
    if holder := holder_of(party, nickname, member):
        text = _("The nickname “%(nickname)s” is taken in this party. Pick another.")
        raise Refusal("taken", text % {"nickname": holder.nickname})
    return nickname


def usable_nickname(party: Party, wanted: str) -> str:
    """`wanted`, or that with a number if it is taken."""
    nickname, number = wanted, 1
    while holder_of(party, nickname):
        number += 1
        nickname = f"{wanted[: names.LONGEST - 3]} {number}"
    return nickname


def holder_of(party: Party, typed: str, besides: Member | None = None) -> Member | None:
    """Names that only look alike may both be there, since the host sees everyone."""
    key = names.nickname_key(typed)
    others = (member for member in party.members.filter(removed_at=None) if member != besides)
    return next((each for each in others if names.nickname_key(each.nickname) == key), None)
