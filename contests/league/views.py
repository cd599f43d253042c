from typing import cast

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from accounts.models import Player
from accounts.requests import Request
from contests.daily.attempts import read_day
from contests.daily.models import DAY
from contests.league import cards, parties, table
from games.refusals import Refusal
from leaderboard.groups.finding import group_or_404, owned_group_or_404


@require_safe
@login_required
@never_cache
def league(request: Request, code: str) -> HttpResponse:
    """The week of the day that `week` names, or else the nearest before it that has a table."""
    group, now = group_or_404(request, code), timezone.now()
    weeks = group.weeks.order_by("monday")
    # The group's day may be ahead of UTC's.
    day = read_day(request.GET.get("week", ""), now + DAY)
    week = (weeks.filter(monday__lte=day).last() if day else weeks.last()) or weeks[0]
    context = {
        "group": group,
        "week": week,
        "table": table.of(week),
        "earlier": weeks.filter(monday__lt=week.monday).last(),
        "later": weeks.filter(monday__gt=week.monday).first(),
        "daily": None if week.is_over else cards.daily(group, now),
    }
    return render(request, "contests/league/league.html", context)


@require_safe
@login_required
@never_cache
def parties_under_way(request: Request, code: str) -> HttpResponse:
    group = group_or_404(request, code)
    context = cards.parties_under_way(group, cast(Player, request.user), timezone.now())
    return render(request, "contests/league/under_way.html", context)


@require_POST
@login_required
def new_party(request: Request, code: str) -> HttpResponse:
    group = owned_group_or_404(request, code)
    try:
        return redirect(parties.start(group, cast(Player, request.user), timezone.now()))
    except Refusal as refusal:
        messages.warning(request, refusal.text)
        return redirect(group)
