"""Who is in a room. Call what changes that while `changing` the room."""

from datetime import datetime

from accounts.models import Player
from contests import limits
from contests.rooms.models import Member, Room
from games.refusals import Refusal


def of(room: Room, player: Player | None) -> Member | None:
    """Also one who was removed."""
    return room.members.filter(player=player).first() if player else None


def listed(room: Room, *, with_removed: bool = False) -> list[Member]:
    members = room.members.not_banned() if with_removed else room.members.taking_part()
    return list(members.select_related("player"))


def already_in(room: Room, player: Player) -> Member | None:
    """For a player who asks to join: the place that they have, or a Refusal if they lost it."""
    own = of(room, player)
    if own is None or not own.is_removed:
        return own
    if not own.may_return:
        raise Refusal("removed", str(room.rules.was_removed_text))
    own.delete()
    return None


def add(room: Room, player: Player, now: datetime, **fields: str) -> Member:
    check_space(room)
    return room.members.create(player=player, seen_at=now, **fields)


def set_removed(
    member: Member, is_removed: bool, now: datetime, *, may_return: bool = False
) -> None:
    """Remove them, or undo that. Their finished rounds keep their places, as do everyone else's."""
    if is_removed == member.is_removed:
        return
    if is_removed:
        member.removed_at, member.may_return = now, may_return
    else:
        check_space(member.room)
        member.removed_at = None
    member.save()


def check_space(room: Room) -> None:
    if room.members.taking_part().count() >= limits.MOST_MEMBERS:
        raise Refusal("full", room.rules.is_full_text % {"most": limits.MOST_MEMBERS})
