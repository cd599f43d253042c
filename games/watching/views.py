from typing import cast

from django.contrib.auth.decorators import login_required
from django.core.exceptions import PermissionDenied
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, render
from django.utils import timezone
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_safe

from accounts import audience
from accounts.models import Player
from accounts.requests import Request
from games import topics
from games.render import tiles
from games.watching import boards, listing, snapshots, switch
from live import hub
from live import topics as live_topics


@require_safe
@never_cache
def index(request: Request) -> HttpResponse:
    return render(request, "games/watching/list.html", {"topic": listing.LIST})


@require_safe
@never_cache
def watch(request: Request, name: str) -> HttpResponse:
    """It also opens while the switch is off, so that a stream's overlay can wait for its player."""
    player = get_object_or_404(Player.objects.filter(audience.public()), username__iexact=name)
    topic = topics.of_player(player.pk)
    if hub.audience(topic) >= live_topics.LARGEST_AUDIENCE:
        limit = {"most": live_topics.LARGEST_AUDIENCE}
        return render(request, "games/watching/full.html", limit, status=429)
    context = snapshots.game_context(player.pk) | boards.drawing_context()
    if board := context.get("board"):
        context["rows"] = tiles.rows(board.position)
    context |= {
        "watched": player,
        "topic": topic,
        "is_bare": "bare" in request.GET,
        "address": request.build_absolute_uri(request.path),
    }
    return render(request, "games/watching/watch.html", context)


@require_http_methods(["GET", "HEAD", "POST"])
@login_required
@never_cache
def set_switch(request: Request) -> HttpResponse:
    """The page sends the state that it wants, so a repeated request changes nothing."""
    player = cast(Player, request.user)
    if not switch.is_offered_to(player):
        raise PermissionDenied
    if request.method == "POST" and "on" in request.POST:
        switch.turn_on(player, timezone.now())
    elif request.method == "POST":
        switch.turn_off(player)
    return render(request, "games/watching/slots.html#state", {"is_on": switch.is_on(player.pk)})
