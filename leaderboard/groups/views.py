"""A group's page."""

from collections.abc import Callable

from django.contrib.auth.decorators import login_required
from django.http import HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from accounts.requests import Request
from leaderboard.groups import rankings
from leaderboard.groups.finding import group_or_404, membership_or_404
from leaderboard.rankings.among import Among


@require_safe
@login_required
def group(request: Request, code: str) -> HttpResponse:
    own = membership_or_404(request, code)
    context = {"group": own.group, "membership": own, "is_owner": own.is_owner}
    return render(request, "leaderboard/groups/group.html", context)


def among_members(view: Callable[[Request, Among], HttpResponse]) -> Callable[..., HttpResponse]:
    """One of the leaderboard's views, for the group that the address names."""

    @login_required
    def narrowed(request: Request, code: str) -> HttpResponse:
        return view(request, rankings.among(group_or_404(request, code)))

    return narrowed
