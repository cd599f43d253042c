"""Coming to a team and leaving it, at any moment."""

from datetime import datetime

from django.utils.translation import gettext as _

from accounts.models import Player
from contests.coop import seating
from contests.coop.models import Team
from contests.rooms import members, nicknames
from games.refusals import Refusal


def check_door(team: Team, player: Player | None) -> None:
    """Raise the Refusal, if any, that a newcomer gets under any nickname."""
    seating.check_open(team)
    if player:
        # It refuses one who was removed.
        members.already_in(team.room, player)
        members.check_may_join(team.room, player)
    if team.room.is_locked:
        raise Refusal("locked", _("The host has locked the door. Ask them to let you in."))
    members.check_space(team.room)


def join(team: Team, player: Player, typed: str, now: datetime, browser_hash: str = "") -> None:
    """Joining twice changes nothing."""
    with seating.changing(team, now):
        if not members.already_in(team.room, player):
            check_door(team, player)
            nickname = nicknames.free(team.room, typed)
            members.add(team.room, player, now, nickname=nickname, browser_hash=browser_hash)


def leave(team: Team, player: Player, now: datetime) -> None:
    """What they did stays in the game, and they may come back."""
    with seating.changing(team, now):
        team.room.members.filter(player=player, removed_at=None).delete()
