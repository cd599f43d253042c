"""What every member has: their groups, a group's page and rankings, and leaving."""

from collections.abc import Callable
from typing import cast

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods, require_safe

from accounts.models import Player
from accounts.requests import Request
from leaderboard.groups import members, rankings
from leaderboard.groups.finding import group_or_404, membership_or_404
from leaderboard.groups.forms import NewGroupForm
from leaderboard.groups.models import Group
from leaderboard.groups.questions import is_agreed, question
from leaderboard.rankings.among import Among
from leaderboard.rankings.filters import asked_ranking, tabs_of


@require_http_methods(["GET", "HEAD", "POST"])
@login_required
def index(request: Request) -> HttpResponse:
    player = cast(Player, request.user)
    form = NewGroupForm(request.POST if request.method == "POST" else None, label_suffix="")
    if form.is_valid():
        try:
            return redirect(members.create_once(player, **form.cleaned_data))
        except members.Refused as refusal:
            form.add_error("name", str(refusal))
    context = {"form": form, "groups": Group.objects.of(player).with_size()}
    return render(request, "leaderboard/groups/index.html", context)


@require_safe
@login_required
def group(request: Request, code: str) -> HttpResponse:
    own = membership_or_404(request, code)
    ranking = asked_ranking(request.GET, rankings.among(own.group))
    tabs = tabs_of(ranking, "")["level"]
    context = {
        "group": own.group,
        "membership": own,
        "is_owner": own.is_owner,
        "ranking": ranking,
        "levels": [tab._replace(url=tab.url.removeprefix(ranking.path)) for tab in tabs],
        "members": own.group.memberships.listed(),
    }
    return render(request, "leaderboard/groups/group.html", context)


def among_members(view: Callable[[Request, Among], HttpResponse]) -> Callable[..., HttpResponse]:
    """One of the leaderboard's views, for the group that the address names."""

    @login_required
    def narrowed(request: Request, code: str) -> HttpResponse:
        return view(request, rankings.among(group_or_404(request, code)))

    return narrowed


@question
def leave(request: Request, code: str) -> HttpResponse:
    own = membership_or_404(request, code)
    if is_agreed(request):
        members.remove(own.group, own.player)
        messages.success(request, _("You have left %(group)s.") % {"group": own.group})
        return redirect("groups:index")
    staying = members.staying_without(own.group, own.player)
    context = {
        "group": own.group,
        "pupils": members.going_with(own.group, own.player).count() - 1,
        "next_owner": staying.next_owner(),
        "is_last": not staying.keeping_it().exists(),
    }
    return render(request, "leaderboard/groups/leave.html", context)
