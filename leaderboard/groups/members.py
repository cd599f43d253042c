"""Making a group, and every change to who is in it.

A group is not left without an owner while it has a member who could be one, unless it is the class
of a banned teacher.
"""

from collections.abc import Collection, Iterator
from contextlib import contextmanager, suppress
from datetime import timedelta
from typing import Any

from django.db import transaction
from django.db.models import Count, Q, QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts import database
from accounts.models import Player
from leaderboard.groups import limits, rankings
from leaderboard.groups.models import Group, Membership, MembershipQuerySet, new_invitation

# PostgreSQL's advisory locks are numbered. This number and a player's id make one.
_LOCKS = 7
_SENT_TWICE_WITHIN = timedelta(minutes=1)


class Refused(Exception):
    """Its text tells the player why."""


@transaction.atomic
def create(owner: Player, name: str, time_zone: str = "UTC") -> Group:
    if owner.is_pupil:
        raise Refused(_("A pupil cannot own a group."))
    group = Group.objects.create(name=name, time_zone=time_zone)
    add(group, [owner])
    group.memberships.update(is_owner=True)
    return group


@transaction.atomic
def create_once(owner: Player, name: str, time_zone: str) -> Group:
    """A form that is sent twice makes one group."""
    database.take_turns(_LOCKS, owner.pk)
    recent = Group.objects.owned_by(owner).filter(
        created_at__gt=timezone.now() - _SENT_TWICE_WITHIN
    )
    return recent.filter(name=name).first() or create(owner, name, time_zone)


def check_invited(group: Group, player: Player) -> None:
    """Raise what, if anything, keeps a player who has the link from joining."""
    if player.is_pupil and not group.memberships.filter(player=player.teacher_id).exists():
        raise Refused(_("A pupil can only join a group that their teacher is in."))
    check_room(group, 1)
    _check_groups_of([player.pk])


@transaction.atomic
def join(group: Group, player: Player) -> None:
    """By the invitation that `group` was found with. Joining twice changes nothing."""
    if _lock(group).invitation != group.invitation:
        raise Refused(_("This invitation no longer works."))
    if not group.memberships.filter(player=player).exists():
        check_invited(group, player)
        add(group, [player])


@transaction.atomic
def add(group: Group, players: Collection[Player]) -> None:
    """All of them or none. Those who are in the group already stay as they are."""
    _lock(group)
    present = set(group.memberships.values_list("player", flat=True))
    new = {player.pk: player for player in players if player.pk not in present}
    check_room(group, len(new))
    _check_groups_of(new)
    # The site's top 3 has no pupil in it, so theirs is that of their newest group.
    pupils = {pk for pk, player in new.items() if player.is_pupil}
    Membership.objects.filter(player__in=pupils).update(shows_top3=False)
    Membership.objects.bulk_create(
        Membership(group=group, player_id=pk, shows_top3=pk in pupils) for pk in new
    )
    rankings.push(group.pk)


def check_room(group: Group, newcomers: int) -> None:
    if newcomers and group.memberships.count() + newcomers > limits.MOST_MEMBERS:
        message = _("A group can have at most %(most)d members.")
        raise Refused(message % {"most": limits.MOST_MEMBERS})


def going_with(group: Group, player: Player) -> MembershipQuerySet:
    """A player's place in a group, and those of their pupils, who never stay without them."""
    return group.memberships.filter(Q(player=player) | Q(player__teacher=player))


def staying_without(group: Group, player: Player) -> MembershipQuerySet:
    return group.memberships.exclude(pk__in=going_with(group, player))


@transaction.atomic
def remove(group: Group, player: Player) -> None:
    """A group that nobody could come back to is deleted."""
    _lock(group)
    going_with(group, player).delete()
    _keep_an_owner(group)
    rankings.push(group.pk)
    if not group.memberships.keeping_it().exists():
        Group.objects.filter(pk=group.pk).delete()


@transaction.atomic
def make_owner(group: Group, player: Player) -> None:
    _lock(group)
    if player.is_pupil:
        raise Refused(_("A pupil cannot own a group."))
    group.memberships.filter(player=player).update(is_owner=True)


@transaction.atomic
def end_ownership(group: Group, player: Player) -> None:
    _lock(group)
    if not group.memberships.owners().exclude(player=player).exists():
        raise Refused(_("A group needs an owner. Make another member one first."))
    group.memberships.filter(player=player).update(is_owner=False)


def renew_invitation(group: Group) -> None:
    Group.objects.filter(pk=group.pk).update(invitation=new_invitation())


@contextmanager
def as_owner(group: Group, player: Player) -> Iterator[None]:
    """One transaction, throughout which the player is still an owner."""
    with transaction.atomic():
        _lock(group)
        if not group.memberships.owners().filter(player=player).exists():
            raise Refused(_("You are no longer an owner of this group."))
        yield


@transaction.atomic
def show_top3(player: Player, code: str) -> None:
    """Beside the player's games. Any code that is not one of their groups' gives the site's."""
    database.take_turns(_LOCKS, player.pk)
    player.group_memberships.update(shows_top3=False)
    chosen = [group for group in Group.objects.of(player) if group.code == code]
    player.group_memberships.filter(group__in=chosen).update(shows_top3=True)


@transaction.atomic
def follow_player(player: Player) -> None:
    """After a ban or its end, a release or a deletion."""
    groups = Group.objects.of(player).select_for_update(of=["self"], no_key=True)
    for group in groups.order_by("pk"):
        _keep_an_owner(group)


def leave_all(player: Player) -> None:
    for group in Group.objects.of(player):
        # Another may have deleted it meanwhile.
        with suppress(Refused):
            remove(group, player)


def companions_of(player_id: int) -> QuerySet[Membership, Any]:
    """The ids of all who share a group with a player, as a subquery."""
    own = Membership.objects.filter(player=player_id).values("group")
    return Membership.objects.filter(group__in=own).values("player")


def _keep_an_owner(group: Group) -> None:
    if successor := group.memberships.next_owner():
        group.memberships.filter(pk=successor.pk).update(is_owner=True)


def _check_groups_of(player_ids: Collection[int]) -> None:
    theirs = Membership.objects.filter(player__in=list(player_ids))
    counts = theirs.values("player").annotate(count=Count("pk"))
    if counts.filter(count__gte=limits.MOST_GROUPS_OF_A_PLAYER).exists():
        message = _("A player can be in at most %(most)d groups. Leave one first.")
        raise Refused(message % {"most": limits.MOST_GROUPS_OF_A_PLAYER})


def _lock(group: Group) -> Group:
    """Changes to one group take turns until the commit. It gives the group as it is now."""
    if stored := Group.objects.select_for_update(no_key=True).filter(pk=group.pk).first():
        return stored
    raise Refused(_("This group has been deleted."))
