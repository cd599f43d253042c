"""A tournament's one address, which shows each viewer their part in it, and what it offers."""

from collections.abc import Callable
from functools import wraps
from typing import Any, cast

from django.contrib import messages
from django.contrib.auth.views import redirect_to_login
from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils import timezone
from django.utils.http import content_disposition_header
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from accounts.models import Player
from accounts.requests import Request
from contests import codes, limits
from contests.parties import joining_address, screen_views
from contests.parties.state import State, read
from contests.parties.views import place_context, round_context
from contests.rooms import banner, members, rounds, topics
from contests.tournaments import calendar_file, joining, lists, rights, running, seasons
from contests.tournaments.models import CalledOff, Tournament
from contests.viewer import player_of
from games import engine
from games.refusals import Refusal
from games.render.page import page_context, waiting_context

View = Callable[..., HttpResponse]


def _with_tournament(view: View) -> View:
    """The view is given the tournament in place of its code. A group's is not there for others."""

    @wraps(view)
    @never_cache
    def found(request: Request, code: str, **arguments: Any) -> HttpResponse:
        tournaments = Tournament.objects.select_related("group", "series")
        tournament = get_object_or_404(tournaments, code=codes.read_code(code) or "")
        needs_account = request.method == "POST" or tournament.group_id is not None
        if needs_account and not request.user.is_authenticated:
            # A button's address cannot be opened.
            back = tournament.get_absolute_url() if request.method == "POST" else request.path
            return redirect_to_login(back)
        if not tournament.is_seen_by(request.user.pk):
            raise Http404
        return view(request, tournament, **arguments)

    return found


@require_safe
@_with_tournament
def tournament(request: Request, tournament: Tournament) -> HttpResponse:
    now, player, state = timezone.now(), player_of(request), read(tournament)
    member = members.of(tournament, player)
    context = {
        "party": tournament,
        "state": state,
        "member": member,
        "follows_own_room": member is not None and not tournament.ended_at,
        "most_lives": tournament.lives,
        "topic": topics.signed(topics.TOURNAMENT, tournament.code),
        "leaders_topic": topics.signed(topics.TOURNAMENT_LEADERS, tournament.code),
        **round_context(state, now),
    }
    if player and member:
        if state.running and (game := rounds.game_of(tournament, player.pk)):
            context |= page_context(player, game, now)
            return render(request, "contests/tournaments/tournament.html", context)
        context |= waiting_context(player, now)
        if state.number and not state.running:
            context |= place_context(lists.points(state).table, member)
    else:
        context["closed"] = _why_closed(state, player)
    context |= _details(tournament, player)
    if tournament.ended_at or not state.number:
        context["season"] = seasons.of(tournament, request.user.pk)
    return render(request, "contests/tournaments/tournament.html", context)


def _why_closed(state: State, player: Player | None) -> str:
    try:
        joining.check_door(state, player)
    except Refusal as refusal:
        return refusal.text
    return ""


def _details(tournament: Tournament, player: Player | None) -> dict[str, Any]:
    return {
        "level": engine.LEVELS[tournament.level],
        "minutes": limits.minutes(limits.RACE_TIME[tournament.level]),
        "freeze_seconds": engine.FREEZE_SECONDS,
        "is_organiser": rights.organises(player, tournament),
    }


@require_POST
@_with_tournament
def join(request: Request, tournament: Tournament) -> HttpResponse:
    try:
        joining.join(tournament, cast(Player, request.user), timezone.now())
        banner.watch(request)
    except Refusal as refusal:
        messages.warning(request, refusal.text)
    return redirect(tournament)


@require_POST
@_with_tournament
def leave(request: Request, tournament: Tournament) -> HttpResponse:
    try:
        joining.leave(tournament, cast(Player, request.user), timezone.now())
    except Refusal as refusal:
        messages.warning(request, refusal.text)
    return redirect(tournament)


@require_http_methods(["GET", "HEAD", "POST"])
@_with_tournament
def call_off(request: Request, tournament: Tournament) -> HttpResponse:
    _check_organiser(request, tournament)
    if request.method != "POST" and not tournament.ended_at:
        return render(request, "contests/tournaments/call_off.html", {"party": tournament})
    if request.POST.get("answer") == "yes":
        running.call_off(tournament, CalledOff.BY_HAND, timezone.now())
    elif request.POST.get("answer") == "series" and tournament.series:
        running.stop_series(tournament.series, timezone.now())
    return redirect(tournament)


@require_safe
@_with_tournament
def screen(request: Request, tournament: Tournament) -> HttpResponse:
    topic = topics.signed(topics.TOURNAMENT_SCREEN, tournament.code)
    return screen_views.screen_page(request, tournament, topic, "contests/tournaments/screen.html")


@require_safe
@_with_tournament
def results(request: Request, tournament: Tournament, suffix: str) -> HttpResponse:
    _check_organiser(request, tournament)
    label = f"tournament-{tournament.starts_at:%Y-%m-%d}"
    return screen_views.download(request, tournament, suffix, label)


@require_safe
@_with_tournament
def calendar(request: Request, tournament: Tournament) -> HttpResponse:
    address = joining_address.of(request, tournament)
    content = calendar_file.as_ics(tournament, address, timezone.now())
    disposition = content_disposition_header(True, f"sweeper-tournament-{tournament.code}.ics")
    return HttpResponse(
        content, "text/calendar; charset=utf-8", headers={"Content-Disposition": disposition}
    )


def _check_organiser(request: Request, tournament: Tournament) -> None:
    if not rights.organises(request.player, tournament):
        raise PermissionDenied
