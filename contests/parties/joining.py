"""Getting into a party."""

from datetime import datetime

from django.utils.translation import gettext as _

from accounts.models import Player
from contests.parties.models import Party
from contests.parties.state import State, changing
from contests.rooms import members, nicknames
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
        nickname = "" if party.group_id else nicknames.free(party, typed)
        return members.add(party, player, now, nickname=nickname, browser_hash=browser_hash)
