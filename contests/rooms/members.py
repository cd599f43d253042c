"""Who is in a room. Call what changes that while `changing` the room."""

from datetime import datetime

from django.db.models.functions import Lower
from django.utils.translation import gettext as _

from accounts.models import Player
from contests.rooms.models import Member, Room
from games.refusals import Refusal
from leaderboard.groups.models import Membership


def of(room: Room, player: Player | None) -> Member | None:
    """Also one who was removed."""
    return room.members.filter(player=player).first() if player else None


def listed(room: Room, *, with_removed: bool = False) -> list[Member]:
    """Without those who have left the room's group. Their finished rounds stay in its results."""
    members = room.members.not_banned() if with_removed else room.members.taking_part()
    if room.group_id:
        members = members.filter(player__group_memberships__group=room.group_id)
    return list(members.select_related("player"))


def absent(room: Room) -> list[str]:
    """The names of those in the room's group who have not joined it, besides its host.

    Whoever came to the group after the latest round began has missed nothing.
    """
    if room.group_id is None:
        return []
    expected = Membership.objects.active().filter(group=room.group_id)
    if room.latest_round:
        expected = expected.filter(joined_at__lte=room.latest_round.starts_at)
    missing = expected.exclude(player__in=room.members.values("player")).exclude(
        player=room.host_id
    )
    names = missing.order_by(Lower("player__username")).values_list("player__username", flat=True)
    return list(names)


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
    check_may_join(room, player)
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


def check_may_join(room: Room, player: Player) -> None:
    if not room.is_seen_by(player.pk):
        raise Refusal("not-in-group", _("Only the members of its group can join."))
    if player.is_pupil and room.group_id is None:
        raise Refusal("pupil", _("A pupil’s account plays with others only inside its groups."))


def check_space(room: Room) -> None:
    if room.members.taking_part().count() >= (most := room.rules.most_members):
        raise Refusal("full", room.rules.is_full_text % {"most": most})
