"""The leaderboard, and the top 3 beside a game."""

import zlib
from functools import partial
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.utils import timezone
from django.utils.http import urlencode
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from accounts import names
from games.models import LevelName
from leaderboard.paging import nearest_page, page_number_of
from leaderboard.rankings import search
from leaderboard.rankings.among import Among
from leaderboard.rankings.filters import (
    asked_level,
    asked_mode,
    asked_player_id,
    asked_ranking,
    tabs_of,
)
from leaderboard.rankings.measures import LEAST_BBBV_FOR_EFFICIENCY
from leaderboard.rankings.ranking import TOP, Period, Ranking
from leaderboard.rankings.time_left import time_left
from leaderboard.rankings.top3 import FIRST_PAGE, panel_context

POLL_SECONDS = 10


@require_safe
def leaderboard(request: HttpRequest, among: Among | None = None) -> HttpResponse:
    ranking = asked_ranking(request.GET, among)
    board = {"level": LevelName.EASY if ranking.parts else ranking.level, "mode": ranking.mode}
    context = _below_top3(request, ranking) | _search(request, ranking)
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
    context = _search(request, asked_ranking(request.GET, among))
    return render(request, "leaderboard/rankings/search.html#found", context)


@require_safe
@never_cache
def top3_panel(request: HttpRequest) -> HttpResponse:
    context = panel_context(asked_level(request.GET), asked_mode(request.GET), request.user.pk)
    return render(request, "leaderboard/rankings/top3.html#panel", context)


def _below_top3(request: HttpRequest, ranking: Ranking) -> dict[str, Any]:
    now, viewer_id, chosen_id = timezone.now(), request.user.pk, asked_player_id(request.GET)
    wanted = ranking.entries_of([each for each in (viewer_id, chosen_id) if each], now)
    own, chosen = (
        next((entry for entry in wanted if entry.player_id == each), None)
        for each in (viewer_id, chosen_id)
    )
    asked = str(page_number_of(chosen.rank)) if chosen else request.GET.get("page", "")
    fetch = partial(ranking.entries, now, near=chosen)
    page = nearest_page(asked, fetch, partial(ranking.size, now))
    period_start = ranking.start(now)
    ends_in = "" if ranking.past else time_left(ranking.period)
    # A page that was opened at a player's row follows that player.
    place = {"player": chosen.player_id} if chosen else {"page": page.number}
    digest = str(zlib.crc32(repr((page, own, period_start, ends_in)).encode()))
    # Pushed rows are the same for all, so they would lose the mark of a chosen one.
    has_pushed_rows = page.number == 1 and not (chosen or ranking.past or ranking.among)
    return {
        "ranking": ranking,
        "period_start": period_start,
        "ends_in": ends_in,
        "page": page,
        "entries": [entry for entry in page.rows if entry.rank > TOP],
        "rows_topic": has_pushed_rows and f"{FIRST_PAGE}.{ranking.key}",
        "viewer_id": viewer_id,
        "chosen_id": chosen_id,
        "own_entry": own,
        "own_url": own and own.rank > TOP and ranking.url_of_row(own.player_id),
        "digest": digest,
        "poll_query": urlencode(ranking.fields | place | {"shown": digest}),
        "poll_seconds": POLL_SECONDS,
        "least_bbbv": LEAST_BBBV_FOR_EFFICIENCY,
    }


def _search(request: HttpRequest, ranking: Ranking) -> dict[str, Any]:
    typed = names.tidy(request.GET.get("name", ""))
    found = search.find(typed, ranking, timezone.now())
    rows = [
        (name, entry, entry and ranking.url_of_row(entry.player_id))
        for name, entry in (found.matches if found else [])
    ]
    return {"typed": typed, "found": found, "found_rows": rows, "far_rank": f"{search.LAST_RANK}+"}
