"""What an owner does to a group and its members."""

from contextlib import AbstractContextManager
from typing import cast

from django import forms
from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _

from accounts.models import Player
from accounts.requests import Request
from leaderboard.groups import members
from leaderboard.groups.finding import owned_group_or_404
from leaderboard.groups.forms import NameForm, NoticeForm, TimeZoneForm
from leaderboard.groups.models import Group, Membership
from leaderboard.groups.questions import is_agreed, question

# A form for each, so that a page that is out of date undoes no other change.
_FORMS: dict[str, type[forms.Form]] = {
    "notice": NoticeForm,
    "name": NameForm,
    "time_zone": TimeZoneForm,
}


@question
def manage(request: Request, code: str) -> HttpResponse:
    group = owned_group_or_404(request, code)
    shown = [
        kind(
            request.POST if field in request.POST else None,
            initial={field: getattr(group, field)},
            label_suffix="",
        )
        for field, kind in _FORMS.items()
    ]
    if saved := next((form for form in shown if form.is_valid()), None):
        with _as_owner(request, group):
            group.refresh_from_db()
            for field, value in saved.cleaned_data.items():
                setattr(group, field, value)
            # Not `update`: the league learns of a new time zone from the signal.
            group.save(update_fields=saved.cleaned_data)
        messages.success(request, _("Saved."))
        return redirect(group)
    context = {
        "group": group,
        "forms": shown,
        "members": group.memberships.listed(),
        "owner_count": group.memberships.owners().count(),
    }
    return render(request, "leaderboard/groups/manage.html", context)


@question
def renew(request: Request, code: str) -> HttpResponse:
    group = owned_group_or_404(request, code)
    if not is_agreed(request):
        return render(request, "leaderboard/groups/renew.html", {"group": group})
    with _as_owner(request, group):
        # Sent again, it must not end the link that it made, which may have been passed on.
        if request.POST.get("old", group.invitation) == group.invitation:
            members.renew_invitation(group)
            messages.success(request, _("This is the new link. The old one no longer works."))
        group.refresh_from_db()
    return redirect(group.invitation_url)


@question
def delete(request: Request, code: str) -> HttpResponse:
    group = owned_group_or_404(request, code)
    if not is_agreed(request):
        return render(request, "leaderboard/groups/delete.html", {"group": group})
    with _as_owner(request, group):
        Group.objects.filter(pk=group.pk).delete()
    messages.success(request, _("%(group)s is deleted.") % {"group": group})
    return redirect("groups:index")


@question
def remove(request: Request, code: str, player_id: int) -> HttpResponse:
    group = owned_group_or_404(request, code)
    if player_id == request.user.pk:
        return redirect("groups:leave", group.code)
    if (member := _member(group, player_id)) is None:
        return _is_gone(request, group)
    if not is_agreed(request):
        pupils = members.going_with(group, member.player).count() - 1
        context = {"group": group, "member": member, "pupils": pupils}
        return render(request, "leaderboard/groups/remove.html", context)
    with _as_owner(request, group):
        members.remove(group, member.player)
        if "renew" in request.POST:
            members.renew_invitation(group)
    text = _("%(name)s is no longer in the group.")
    messages.success(request, text % {"name": member.player.username})
    return redirect("groups:manage", group.code)


@question
def set_role(request: Request, code: str, player_id: int, is_owner: bool) -> HttpResponse:
    group = owned_group_or_404(request, code)
    if (member := _member(group, player_id)) is None:
        return _is_gone(request, group)
    if not is_agreed(request):
        context = {"group": group, "member": member, "becomes_owner": is_owner}
        return render(request, "leaderboard/groups/role.html", context)
    with _as_owner(request, group):
        (members.make_owner if is_owner else members.end_ownership)(group, member.player)
    text = _("%(name)s is an owner now.") if is_owner else _("%(name)s is no longer an owner.")
    messages.success(request, text % {"name": member.player.username})
    if player_id == request.user.pk:
        return redirect(group)
    return redirect("groups:manage", group.code)


def _as_owner(request: Request, group: Group) -> AbstractContextManager[None]:
    return members.as_owner(group, cast(Player, request.user))


def _member(group: Group, player_id: int) -> Membership | None:
    return group.memberships.listed().filter(player__pk=player_id).first()


def _is_gone(request: Request, group: Group) -> HttpResponse:
    messages.info(request, _("That player is not in the group."))
    return redirect("groups:manage", group.code)
