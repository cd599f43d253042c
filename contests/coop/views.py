"""A team's one address: its board for its members, and the way in for anyone else."""

from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods

from accounts import guests, invitations, names
from accounts.models import Player
from accounts.requests import Request
from contests.coop import joining, lists, seating
from contests.coop.finding import turn_away, with_team
from contests.coop.models import Team
from contests.rooms import members, nicknames
from games import choice, engine, storage
from games.refusals import Refusal
from games.render.page import page_context
from games.replays.contexts import screen_context


@require_http_methods(["GET", "HEAD", "POST"])
@with_team
def team(request: Request, team: Team) -> HttpResponse:
    try:
        seating.check_open(team)
    except Refusal as refusal:
        return turn_away(request, refusal.text, 410)
    member = members.of(team.room, request.player)
    if member is None or member.is_removed:
        return _visitors_page(request, team)
    if request.method == "POST" or request.path != team.get_absolute_url():
        return redirect(team)
    return _board_page(request, team, member.player)


def _board_page(request: Request, team: Team, player: Player) -> HttpResponse:
    game = storage.read_game(player.pk, team.game.handle) if team.game else None
    level, is_host = choice.read_choice(team.choice).level, team.is_hosted_by(player)
    address = invitations.sites(request)[0] + team.get_absolute_url()
    context = {
        **screen_context(),
        **page_context(player, game, timezone.now(), level),
        "team": team,
        "is_host": is_host,
        "awaits_board": game is None,
        "idle_text": "" if is_host and not team.game else _("Waiting for the next board."),
        "most_lives": engine.PARTY_LIVES,
        "topic": lists.topic(team, player.pk),
        "address": address,
        "is_local": invitations.is_local(address),
        "qr": invitations.qr_svg(address),
    }
    return render(request, "contests/coop/game.html", context)


def _visitors_page(request: Request, team: Team) -> HttpResponse:
    player = request.player
    typed, problem = player.username if player and not player.is_guest else "", ""
    if request.method == "POST":
        typed = request.POST.get("nickname", "")
        try:
            _join(request, team, typed)
            return redirect(team)
        except Refusal as refusal:
            if nicknames.resume(request, team.room, typed):
                return redirect(team)
            problem = refusal.text
        except guests.NoGuest as error:
            problem = str(error)
    context = {
        "team": team,
        "typed": typed,
        "problem": problem,
        "longest": names.LONGEST,
        "needs_account": player is None and not guests.are_allowed(),
    }
    try:
        joining.check_door(team, player)
    except Refusal as refusal:
        context["closed"] = refusal.text
    return render(request, "contests/coop/join.html", context)


def _join(request: Request, team: Team, typed: str) -> None:
    # First, so that mistakes do not use up the guests that an address may make.
    joining.check_door(team, request.player)
    nicknames.free(team.room, typed)
    player = guests.current_or_new(request)
    browser_hash = nicknames.browser_hash(request) if player.is_guest else ""
    joining.join(team, player, typed, timezone.now(), browser_hash)
