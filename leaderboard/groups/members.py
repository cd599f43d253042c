"""Making a group, and every change to who is in it."""

from collections.abc import Collection
from typing import Any

from django.db import transaction
from django.db.models import Count, QuerySet
from django.utils.translation import gettext as _

from accounts.models import Player
from leaderboard.groups import limits
from leaderboard.groups.models import Group, Membership


class Refused(Exception):
    """Its text tells the player why."""


@transaction.atomic
def create(owner: Player, name: str, time_zone: str = "UTC") -> Group:
    group = Group.objects.create(name=name, time_zone=time_zone)
    add(group, [owner])
    group.memberships.update(is_owner=True)
    return group


@transaction.atomic
def add(group: Group, players: Collection[Player]) -> None:
    """All of them or none. Those who are in the group already stay as they are."""
    _lock(group)
    present = set(group.memberships.values_list("player", flat=True))
    new = {player.pk for player in players} - present
    check_room(group, len(new))
    counts = Membership.objects.filter(player__in=new).values("player").annotate(count=Count("pk"))
    if counts.filter(count__gte=limits.MOST_GROUPS_OF_A_PLAYER).exists():
        message = _("A player can be in at most %(most)d groups. Leave one first.")
        raise Refused(message % {"most": limits.MOST_GROUPS_OF_A_PLAYER})
    Membership.objects.bulk_create(Membership(group=group, player_id=each) for each in sorted(new))


def check_room(group: Group, newcomers: int) -> None:
    if newcomers and group.memberships.count() + newcomers > limits.MOST_MEMBERS:
        message = _("A group can have at most %(most)d members.")
        raise Refused(message % {"most": limits.MOST_MEMBERS})


@transaction.atomic
def remove(group: Group, player: Player) -> None:
    _lock(group)
    group.memberships.filter(player=player).delete()


@transaction.atomic
def make_owner(group: Group, player: Player) -> None:
    _lock(group)
    if player.is_pupil:
        raise Refused(_("A pupil cannot own a group."))
    group.memberships.filter(player=player).update(is_owner=True)


def companions_of(player_id: int) -> QuerySet[Membership, Any]:
    """The ids of all who share a group with a player, as a subquery."""
    own = Membership.objects.filter(player=player_id).values("group")
    return Membership.objects.filter(group__in=own).values("player")


def _lock(group: Group) -> None:
    """Changes to one group take turns until the commit."""
    if not Group.objects.select_for_update(no_key=True).filter(pk=group.pk).first():
        raise Refused(_("This group has been deleted."))
