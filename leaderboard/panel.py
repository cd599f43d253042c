"""The top 3 beside a game: the site's, or that of the group which the player has chosen."""

from dataclasses import replace
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils import timezone
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods

from accounts.models import Player
from leaderboard.groups import members, rankings
from leaderboard.groups.models import Membership
from leaderboard.rankings.filters import asked_level, asked_mode
from leaderboard.rankings.ranking import all_time

TEMPLATE = "leaderboard/rankings/top3.html#panel"


def context_of(level: str, mode: str, viewer_id: int | None) -> dict[str, Any]:
    ranking = all_time(level, mode)
    if not (ranking and viewer_id):
        return {"ranking": ranking}
    own = Membership.objects.filter(player=viewer_id).select_related("group")
    memberships = list(own.order_by("group__name", "group_id"))
    among = next((rankings.among(each.group) for each in memberships if each.shows_top3), None)
    return {
        "ranking": replace(ranking, among=among),
        "memberships": memberships,
        "best": ranking.best_of(viewer_id, timezone.now()),
        "signed_in": True,
    }


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def top3_panel(request: HttpRequest) -> HttpResponse:
    if "group" in request.POST and isinstance(request.user, Player):
        members.show_top3(request.user, request.POST["group"])
    context = context_of(asked_level(request.GET), asked_mode(request.GET), request.user.pk)
    return render(request, TEMPLATE, context)
