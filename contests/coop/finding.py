"""From a code to its team, with a limit on guessing."""

from collections.abc import Callable
from functools import wraps

from django.http import HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache

from accounts.requests import Request
from contests import codes
from contests.coop.models import Team
from contests.rooms import guessing, members
from games.refusals import Refusal


def by_code(typed_code: str) -> Team | None:
    teams = Team.objects.select_related("room", "game")
    return teams.filter(room__code=codes.read_code(typed_code)).first()


def with_team(view: Callable[[Request, Team], HttpResponse]) -> Callable[..., HttpResponse]:
    """The view is given the team in place of its code. Its members are never held up."""

    @wraps(view)
    @never_cache
    def found(request: Request, code: str) -> HttpResponse:
        team = by_code(code)
        try:
            if not (team and members.of(team.room, request.player)):
                guessing.check(request, is_wrong=team is None)
        except Refusal as refusal:
            return turn_away(request, refusal.text, 429)
        if team is None:
            text = _("No co-op board has this address. The link may be cut short, or very old.")
            return turn_away(request, text, 404)
        return view(request, team)

    return found


def turn_away(request: Request, text: str, status: int) -> HttpResponse:
    way = {"way_url": reverse("races:index"), "way_label": _("Play with others")}
    context = {"title": _("Co-op"), "text": text, **way}
    return render(request, "accounts/notice.html", context, status=status)
