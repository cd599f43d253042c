"""The leaderboard, with its search and the rows below its top 3."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.utils import timezone
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from games.models import LevelName
from leaderboard.rankings.among import Among
from leaderboard.rankings.contexts import rows_context, search_context
from leaderboard.rankings.filters import (
    asked_ranking,
    tabs_of,
)
from leaderboard.rankings.measures import LEAST_BBBV_FOR_EFFICIENCY
from leaderboard.rankings.ranking import Period, Ranking
from leaderboard.rankings.time_left import time_left
from leaderboard.rankings.top3 import FIRST_PAGE


@require_safe
def leaderboard(request: HttpRequest, among: Among | None = None) -> HttpResponse:
    ranking = asked_ranking(request.GET, among)
    board = {"level": LevelName.EASY if ranking.parts else ranking.level, "mode": ranking.mode}
    context = _below_top3(request, ranking) | search_context(request, ranking)
    context["filters"] = tabs_of(ranking, context["typed"])
    context["play_url"] = reverse("games:play", query=board)
    if ranking.period is not Period.ALL:
        now = timezone.now()
        context |= {"earlier": ranking.earlier(now), "later": ranking.later(now)}
    return render(request, "leaderboard/rankings/page.html", context)


@require_safe
@never_cache
def below_top3(request: HttpRequest, among: Among | None = None) -> HttpResponse:
    context = _below_top3(request, asked_ranking(request.GET, among))
    # Swapping in the same list would only cost the reader their focus and selection.
    if request.GET.get("shown") == context["digest"]:
        return HttpResponse(status=204)
    return render(request, "leaderboard/rankings/poll.html", context)


@require_safe
@never_cache
def find(request: HttpRequest, among: Among | None = None) -> HttpResponse:
    context = search_context(request, asked_ranking(request.GET, among))
    return render(request, "leaderboard/rankings/search.html#found", context)


def _below_top3(request: HttpRequest, ranking: Ranking) -> dict[str, Any]:
    now, ends_in = timezone.now(), "" if ranking.past else time_left(ranking.period)
    context = rows_context(request, ranking, now, period_start=ranking.start(now), ends_in=ends_in)
    # Pushed rows are the same for all, so they would lose the mark of a chosen one.
    is_own = context["chosen_id"] or ranking.past or ranking.among
    has_pushed_rows = context["page"].number == 1 and not is_own
    return context | {
        "rows_topic": has_pushed_rows and f"{FIRST_PAGE}.{ranking.key}",
        "least_bbbv": LEAST_BBBV_FOR_EFFICIENCY,
    }
