"""A teacher's list of pupils, and the questions before moving, releasing or deleting some."""

from collections import defaultdict

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _

from accounts.models import Player
from accounts.requests import Request
from leaderboard.classes import pupils
from leaderboard.classes.choosing import for_teachers, named_group, ticked
from leaderboard.classes.models import pupils_of
from leaderboard.groups.members import Refused
from leaderboard.groups.models import Group, Membership


@for_teachers
def index(request: Request, teacher: Player) -> HttpResponse:
    own = pupils_of(teacher).in_bulk()
    by_group = defaultdict(list)
    places = Membership.objects.filter(player__teacher=teacher, player__in=own).order_by("player")
    for group_id, player_id in places.values_list("group", "player"):
        by_group[group_id].append(own[player_id])
    groups = [group for group in Group.objects.of(teacher) if group.pk in by_group]
    placed = {pupil for group in groups for pupil in by_group[group.pk]}
    context = {
        "classes": [(group, by_group[group.pk]) for group in groups],
        "owned": set(Group.objects.owned_by(teacher)),
        "unplaced": [pupil for pupil in own.values() if pupil not in placed],
    }
    return render(request, "leaderboard/classes/pupils.html", context)


@for_teachers
def move(request: Request, teacher: Player) -> HttpResponse:
    chosen, old = ticked(request, teacher), named_group(request, teacher)
    offered = {group.code: group for group in Group.objects.owned_by(teacher) if group != old}
    if not offered:
        raise Refused(_("You have no other class. Make a group for it first."))
    if request.method != "POST":
        context = {"chosen": chosen, "offered": offered.values()}
        return render(request, "leaderboard/classes/move.html", context)
    if not (new := offered.get(request.POST.get("to", ""))):
        raise Refused(_("That class is deleted, or is no longer yours."))
    pupils.move(teacher, chosen, old, new)
    messages.success(request, _("Moved to %(name)s.") % {"name": new.name})
    return redirect("classes:pupils")


@for_teachers
def release(request: Request, teacher: Player) -> HttpResponse:
    """Of pupils who are all released, it asks whether to take that back."""
    chosen = ticked(request, teacher)
    if request.method != "POST":
        context = {"chosen": chosen, "takes_back": all(pupil.is_released for pupil in chosen)}
        return render(request, "leaderboard/classes/release.html", context)
    pupils.set_released(teacher, chosen, "take_back" not in request.POST)
    return redirect("classes:pupils")


@for_teachers
def delete(request: Request, teacher: Player) -> HttpResponse:
    chosen = ticked(request, teacher)
    if request.method != "POST":
        return render(request, "leaderboard/classes/delete.html", {"chosen": chosen})
    pupils.delete(teacher, chosen)
    messages.success(request, _("The accounts and all their games are deleted."))
    return redirect("classes:pupils")


@for_teachers
def delete_class(request: Request, teacher: Player) -> HttpResponse:
    """With those of the teacher's pupils who are in no other group."""
    group = named_group(request, teacher)
    if group is None or group not in Group.objects.owned_by(teacher):
        raise Refused(_("That class is deleted, or is no longer yours."))
    elsewhere = Membership.objects.exclude(group=group).values("player")
    only_here = pupils_of(teacher).filter(group_memberships__group=group).exclude(pk__in=elsewhere)
    if request.method != "POST":
        context = {"group": group, "chosen": only_here}
        return render(request, "leaderboard/classes/delete_class.html", context)
    named = request.POST.getlist("pupil")
    # The group goes last, so that the teacher can finish what a restart has cut short.
    pupils.delete(teacher, [pupil for pupil in only_here if str(pupil.pk) in named])
    group.delete()
    messages.success(request, _("The class is deleted."))
    return redirect("classes:pupils")
