"""The list of tournaments, with the form that announces one."""

from typing import cast

from django.contrib.auth.decorators import login_required
from django.core.exceptions import PermissionDenied
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils import timezone
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_safe

from accounts.models import Player
from accounts.requests import Request
from contests.tournaments import announcing, rights
from contests.tournaments.forms import TournamentForm
from contests.tournaments.models import Tournament
from games.refusals import Refusal
from leaderboard import paging


@require_safe
@never_cache
def index(request: Request) -> HttpResponse:
    """With `?group=CODE`, the form has that group chosen."""
    audiences = rights.audiences(request.player)
    initial = {"audience": request.GET.get("group", "")}
    return _page(request, TournamentForm(audiences, initial=initial) if audiences else None)


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
@login_required
def create(request: Request) -> HttpResponse:
    if not (audiences := rights.audiences(request.player)):
        raise PermissionDenied
    if request.method != "POST":
        return redirect("tournaments:index")
    form = TournamentForm(audiences, request.POST)
    if form.is_valid():
        try:
            return redirect(
                announcing.create(cast(Player, request.user), form.plan(), timezone.now())
            )
        except Refusal as refusal:
            form.add_error(None, refusal.text)
    return _page(request, form)


def _page(request: Request, form: TournamentForm | None) -> HttpResponse:
    seen = Tournament.objects.seen_by(request.user.pk).select_related("group", "series")
    past = seen.past()
    page = paging.nearest_page(
        request.GET.get("page", ""), lambda skip, most: list(past[skip : skip + most]), past.count
    )
    context = {
        "coming": seen.coming(),
        "joined": set(
            seen.coming().filter(members__player=request.user.pk or 0).values_list("pk", flat=True)
        ),
        "page": page,
        "address": f"{reverse('tournaments:index')}?",
        "form": form,
    }
    return render(request, "contests/tournaments/index.html", context)
