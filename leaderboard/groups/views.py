"""A group's page."""

from django.contrib.auth.decorators import login_required
from django.http import HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from accounts.requests import Request
from leaderboard.groups.finding import membership_or_404


@require_safe
@login_required
def group(request: Request, code: str) -> HttpResponse:
    own = membership_or_404(request, code)
    context = {"group": own.group, "membership": own, "is_owner": own.is_owner}
    return render(request, "leaderboard/groups/group.html", context)
