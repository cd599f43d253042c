"""All that a teacher can do to the accounts of their pupils, and handing these to another."""

from collections import defaultdict
from collections.abc import Collection, Iterator
from itertools import product

from django.contrib.auth.hashers import make_password
from django.db import IntegrityError, transaction
from django.db.models import QuerySet
from django.utils.translation import gettext as _

from accounts import database, deletion
from accounts.models import Player, Status, name_columns
from accounts.two_step import authenticators
from leaderboard.classes import limits, lists, slips, usernames
from leaderboard.classes.lists import Name
from leaderboard.classes.models import Enrolment
from leaderboard.groups import members
from leaderboard.groups.members import Refused
from leaderboard.groups.models import Group, Membership


def add(teacher: Player, group: Group, listed: list[Name], key: str) -> list[Player]:
    """The pupil for each name. Those whom the class lacks are made, all of them or none."""
    present = _present(teacher, group, listed)
    lacking = {index: name for index, name in enumerate(listed) if index not in present}
    _check_room(teacher, group, len(lacking))
    chosen = usernames.choose(list(lacking.values()))
    drafts = {
        index: Player(username=username, password=hashed, **name_columns(username))
        for index, username, hashed in zip(lacking, chosen, _hashes(key, chosen), strict=True)
    }
    try:
        with transaction.atomic():
            _lock_as_teacher(teacher)
            # Read again, since this may be the second half of a double tap.
            present = _present(teacher, group, listed)
            new = {index: draft for index, draft in drafts.items() if index not in present}
            _store(teacher, group, [(listed[index], draft) for index, draft in new.items()], key)
    except IntegrityError as error:
        raise Refused(_("Somebody has just taken one of the usernames. Try again.")) from error
    return [pupil for _index, pupil in sorted((present | new).items())]


def give_passwords(teacher: Player, chosen: Collection[Player], key: str) -> None:
    """It signs them out everywhere, unless this key has given them their password already."""
    if len(chosen) > limits.MOST_AT_ONCE:
        text = _("Give at most %(most)d new passwords at a time.")
        raise Refused(text % {"most": limits.MOST_AT_ONCE})
    due = [pupil for pupil in chosen if not slips.known_password(pupil, [key])]
    hashes = _hashes(key, [pupil.username for pupil in due])
    with transaction.atomic():
        own = set(_locked(teacher, due))
        changed = [(each, hashed) for each, hashed in zip(due, hashes, strict=True) if each in own]
        for pupil, hashed in changed:
            Player.objects.filter(pk=pupil.pk).update(password=hashed)
            mark = slips.mark(key, pupil.username, hashed)
            Enrolment.objects.filter(player=pupil).update(slip_mark=mark)
        # A slip must let a pupil in, also one who has lost their phone.
        authenticators.remove([pupil for pupil, _hashed in changed])


@transaction.atomic
def move(teacher: Player, chosen: Collection[Player], old: Group | None, new: Group) -> None:
    own = _locked(teacher, chosen)
    members.add(new, own)
    if old and old != new:
        for pupil in own:
            members.remove(old, pupil)


def set_released(teacher: Player, chosen: Collection[Player], is_released: bool) -> None:
    _own(teacher, chosen).update(is_released=is_released)


def delete(teacher: Player, chosen: Collection[Player]) -> None:
    """One at a time, so that games go on. Call it outside a transaction."""

    def steps() -> Iterator[None]:
        for pupil in chosen:
            with transaction.atomic():
                if not _locked(teacher, [pupil]):
                    continue
                deletion.mark_deleted(pupil)
            deletion.erase(pupil)
            yield

    deletion.in_steps(steps())


@transaction.atomic
def hand_over_classes(classes: Collection[Group], new: Player) -> None:
    """The new teacher takes the place of those whose pupils are in them."""
    _lock_as_teacher(new)
    for group in classes:
        members.add(group, [new])
        members.make_owner(group, new)
    handed = Player.objects.filter(group_memberships__group__in=classes)
    earlier = list(Player.objects.filter(pupils__in=handed).exclude(pk=new.pk).distinct())
    hand_over(handed, new)
    for group, teacher in product(classes, earlier):
        members.remove(group, teacher)


@transaction.atomic
def hand_over(chosen: QuerySet[Player], new: Player) -> None:
    """They stay only in the groups that their new teacher is in."""
    _lock_as_teacher(new)
    handed = Player.objects.filter(pk__in=chosen.values("pk")).exclude(teacher=None)
    handed.update(teacher=new)
    strange = Membership.objects.filter(player__in=handed).exclude(group__in=Group.objects.of(new))
    for place in strange.select_related("group", "player"):
        members.remove(place.group, place.player)


def follow_player(player: Player) -> None:
    if not player.is_pupil:
        Enrolment.objects.filter(player=player).delete()


def _present(teacher: Player, group: Group, listed: list[Name]) -> dict[int, Player]:
    """By their place on the list. Of two lines with one name, one pupil answers for the first."""
    by_name = defaultdict(list)
    in_class = Enrolment.objects.filter(
        player__teacher=teacher, player__group_memberships__group=group
    )
    for enrolment in in_class.select_related("player").order_by("-pk"):
        by_name[lists.key(enrolment.name)].append(enrolment.player)
    namesakes = (by_name[lists.key(str(name))] for name in listed)
    return {index: found.pop() for index, found in enumerate(namesakes) if found}


def _hashes(key: str, chosen: list[str]) -> list[str]:
    """Argon2 lets other threads run, so moves wait only for a lock or connection that is held."""
    database.release_connection()
    return [make_password(slips.password(key, username)) for username in chosen]


def _store(teacher: Player, group: Group, new: list[tuple[Name, Player]], key: str) -> None:
    _check_room(teacher, group, len(new))
    for _name, pupil in new:
        pupil.status, pupil.teacher = Status.PUPIL, teacher
    made = Player.objects.bulk_create(pupil for _name, pupil in new)
    Enrolment.objects.bulk_create(
        Enrolment(
            player=pupil, name=str(name), slip_mark=slips.mark(key, pupil.username, pupil.password)
        )
        for name, pupil in new
    )
    members.add(group, made)


def _check_room(teacher: Player, group: Group, newcomers: int) -> None:
    members.check_room(group, newcomers)
    if newcomers and teacher.pupils.count() + newcomers > limits.MOST_PUPILS_OF_A_TEACHER:
        text = _("A teacher can have at most %(most)d pupils. Delete those who have left.")
        raise Refused(text % {"most": limits.MOST_PUPILS_OF_A_TEACHER})


def _lock_as_teacher(teacher: Player) -> None:
    """Until the commit they get no other pupils, and their account cannot be deleted."""
    stored = Player.objects.select_for_update(no_key=True).filter(pk=teacher.pk).first()
    if not (stored and stored.may_add_pupils):
        raise Refused(_("This account may not add pupils. An admin can give it that right."))


def _own(teacher: Player, chosen: Collection[Player]) -> QuerySet[Player]:
    return teacher.pupils.filter(pk__in=[pupil.pk for pupil in chosen]).order_by("pk")


def _locked(teacher: Player, chosen: Collection[Player]) -> list[Player]:
    """Those who are still the teacher's, and stay so until the commit."""
    return list(_own(teacher, chosen).select_for_update(no_key=True))
