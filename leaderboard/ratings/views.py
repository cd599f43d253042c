"""The leaderboard's page of ratings."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from leaderboard.rankings import hidden
from leaderboard.rankings.among import Among
from leaderboard.rankings.contexts import rows_context, search_context
from leaderboard.rankings.ranking import TOP
from leaderboard.ratings import limits
from leaderboard.ratings.models import Rating
from leaderboard.ratings.ranking import RatingRanking


@require_safe
def ranking(request: HttpRequest, among: Among | None = None) -> HttpResponse:
    if hidden.has(hidden.Kind.RATINGS):
        return redirect(among.path if among else "leaderboard:rankings")
    context = _rows(request, among) | search_context(request, RatingRanking(among))
    return render(request, "leaderboard/ratings/page.html", context | {"shows_ratings": True})


@require_safe
@never_cache
def rows(request: HttpRequest, among: Among | None = None) -> HttpResponse:
    context = _rows(request, among)
    if request.GET.get("shown") == context["digest"]:
        return HttpResponse(status=204)
    return render(request, "leaderboard/ratings/page.html#poll", context)


@require_safe
@never_cache
def find(request: HttpRequest, among: Among | None = None) -> HttpResponse:
    context = search_context(request, RatingRanking(among))
    return render(request, "leaderboard/rankings/search.html#found", context)


def _rows(request: HttpRequest, among: Among | None) -> dict[str, Any]:
    shown, now, viewer_id = RatingRanking(among), timezone.now(), request.user.pk
    own = Rating.objects.filter(player=viewer_id).first() if viewer_id else None
    return rows_context(
        request,
        shown,
        now,
        top=shown.entries(now, 0, TOP),
        missing_results=max(limits.ESTABLISHED_AFTER - (own.results if own else 0), 0),
        established_after=limits.ESTABLISHED_AFTER,
        active_days=limits.ACTIVE_FOR.days,
    )
