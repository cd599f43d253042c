"""The leaderboard, and the top 3 beside a game."""

import zlib
from dataclasses import replace
from datetime import datetime
from functools import partial
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from games.engine import LEVELS
from games.models import LevelName, Mode
from leaderboard.filters import Tab, asked_level, asked_mode, asked_ranking
from leaderboard.paging import nearest_page, page_number_of
from leaderboard.rankings import TOP, Entry, Period, Ranking
from leaderboard.top3 import panel_context

POLL_SECONDS = 10


@require_safe
def leaderboard(request: HttpRequest) -> HttpResponse:
    ranking = asked_ranking(request.GET)
    context = _below_top3(request, ranking) | {
        "filters": _filters(ranking),
        "play_url": f"{reverse('games:play')}?level={ranking.level}&mode={ranking.mode}",
    }
    return render(request, "leaderboard/rankings.html", context)


@require_safe
@never_cache
def below_top3(request: HttpRequest) -> HttpResponse:
    context = _below_top3(request, asked_ranking(request.GET))
    # Swapping in the same list would only cost the reader their focus and selection.
    if request.GET.get("shown") == context["digest"]:
        return HttpResponse(status=204)
    return render(request, "leaderboard/rankings.html#below-top3", context)


@require_safe
@never_cache
def top3_panel(request: HttpRequest) -> HttpResponse:
    context = panel_context(asked_level(request.GET), asked_mode(request.GET), request.user.pk)
    return render(request, "leaderboard/top3.html#panel", context)


def _below_top3(request: HttpRequest, ranking: Ranking) -> dict[str, Any]:
    now = timezone.now()
    page = nearest_page(
        request.GET.get("page", ""), partial(ranking.entries, now), partial(ranking.size, now)
    )
    own = _own_entry(request, ranking, now)
    period_start = ranking.period.start(now)
    return {
        "ranking": ranking,
        "period_start": period_start,
        "page": page,
        "entries": [entry for entry in page.rows if entry.rank > TOP],
        "viewer_id": request.user.pk,
        "own_entry": own,
        "own_page": own and page_number_of(own.rank),
        "digest": str(zlib.crc32(repr((page, own, period_start)).encode())),
        "poll_seconds": POLL_SECONDS,
    }


def _own_entry(request: HttpRequest, ranking: Ranking, now: datetime) -> Entry | None:
    return next(iter(ranking.entries_of([request.user.pk], now)), None) if request.user.pk else None


def _filters(shown: Ranking) -> list[tuple[str, list[Tab]]]:
    def tab(label: object, **change: Any) -> Tab:
        ranking = replace(shown, **change)
        return Tab(str(label), ranking.url, ranking == shown)

    return [
        (_("Level"), [tab(level.label, level=level) for level in map(LevelName, LEVELS)]),
        (_("Mode"), [tab(mode.label, mode=mode) for mode in Mode]),
        (_("Period"), [tab(period.label, period=period) for period in Period]),
        (_("Flags"), [tab(_("All games"), flagless=False), tab(_("No flags"), flagless=True)]),
    ]
