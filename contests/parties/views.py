"""A party's one address, which shows each viewer their part in it, and the ways in."""

from collections.abc import Callable
from datetime import datetime
from functools import wraps
from typing import Any

from django.conf import settings
from django.contrib.auth.views import redirect_to_login
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_safe

from accounts import guests, invitations, names
from accounts.models import Player
from accounts.requests import Request
from contests import limits
from contests.parties import finding, joining, joining_address, lists, standings
from contests.parties.models import Party, PartyPhase
from contests.parties.state import State, read
from contests.rooms import banner, guessing, members, nicknames, rounds, topics
from contests.rooms.models import Member
from games import engine
from games.models import MILLISECOND
from games.refusals import Refusal
from games.render.page import page_context, waiting_context


def with_party(view: Callable[..., HttpResponse]) -> Callable[..., HttpResponse]:
    """The view is given the party in place of its code. Wrong codes are limited."""

    @wraps(view)
    @never_cache
    def found(request: Request, code: str, **arguments: Any) -> HttpResponse:
        try:
            party = finding.find(request, code)
        except finding.SignInFirst as asked:
            # The screen comes back to itself. A button's address cannot be opened.
            return redirect_to_login(asked.address if request.method == "POST" else request.path)
        except Refusal as refusal:
            return _ask_for_code(request, code, refusal)
        return view(request, party, **arguments)

    return found


def refuse(request: Request, party: Party, problem: str) -> HttpResponse:
    context = {"party": party, "problem": problem}
    return render(request, "contests/parties/host_only.html", context, status=403)


@require_safe
@never_cache
def enter_code(request: Request) -> HttpResponse:
    if not (typed_code := request.GET.get("code", "").strip()):
        return render(request, "contests/parties/code.html")
    try:
        return redirect(finding.find(request, typed_code))
    except finding.SignInFirst as asked:
        return redirect_to_login(asked.address)
    except Refusal as refusal:
        return _ask_for_code(request, typed_code, refusal)


def _ask_for_code(request: Request, typed_code: str, refusal: Refusal) -> HttpResponse:
    status = 429 if refusal.code == guessing.TOO_MANY else 404
    context = {"typed_code": typed_code, "problem": refusal.text}
    return render(request, "contests/parties/code.html", context, status=status)


@require_http_methods(["GET", "HEAD", "POST"])
@with_party
def party(request: Request, party: Party) -> HttpResponse:
    now, player = timezone.now(), request.player
    state, member = read(party), members.of(party, player)
    if player is None or not (member or party.is_hosted_by(player)):
        return _visitors_page(request, state, player, now)
    if request.method == "POST" or request.path != party.get_absolute_url():
        return redirect(party)
    is_playing = member is not None and not member.is_removed
    context = _context(state) | {
        "most_lives": engine.PARTY_LIVES,
        "is_host": party.is_hosted_by(player),
        "member": member if is_playing else None,
        "topic": topics.signed(topics.PARTY, party.code),
    }
    if state.running:
        context |= round_context(state, now)
        if is_playing and (game := rounds.game_of(party, player.pk)):
            if not (context["is_host"] and "host" in request.GET):
                return render(
                    request, "contests/parties/game.html", context | page_context(player, game, now)
                )
            context["has_board"] = True
    elif is_playing:
        context |= place_context(standings.table(state), member)
    if "has_board" not in context:
        context |= waiting_context(player, now)
    if not context["is_host"]:
        return render(request, "contests/parties/player.html", context)
    return render(request, "contests/parties/host.html", context | _hosts_context(request, party))


def round_context(state: State, now: datetime) -> dict[str, Any]:
    if (current := state.running) is None:
        return {}
    return {
        "time_limit_ms": current.time_limit // MILLISECOND,
        "time_left_ms": (current.closes_at - now) // MILLISECOND,
    }


def place_context(table: list[standings.Total], member: Member | None) -> dict[str, Any]:
    own = next((entry for entry in table if entry.member == member), None)
    return {"own": own, "player_count": len(table)}


def _context(state: State) -> dict[str, Any]:
    party = state.party
    return {
        "party": party,
        "state": state,
        "level": engine.LEVELS[party.level],
        "minutes": limits.minutes(limits.RACE_TIME[party.level]),
        "freeze_seconds": engine.FREEZE_SECONDS,
        "longest": names.LONGEST,
    }


def _hosts_context(request: Request, party: Party) -> dict[str, Any]:
    others = party.members.not_banned().exclude(player=party.host)
    return {
        "address": (address := joining_address.of(request, party)),
        "is_local": invitations.is_local(address),
        "screen_site": joining_address.site_for_the_screen(request),
        "qr": invitations.qr_svg(address),
        "members_topic": topics.signed(topics.PARTY_MEMBERS, party.code),
        "removed": others.exclude(removed_at=None),
        "renamed": party.members.taking_part().exclude(former_nickname=""),
        "doings": lists.hosts_doings(party),
        "needs_accounts": not (settings.SWEEPER_GUESTS or party.group_id),
    }


def _visitors_page(
    request: Request, state: State, player: Player | None, now: datetime
) -> HttpResponse:
    typed, problem = player.username if player and not player.is_guest else "", ""
    if request.method == "POST":
        typed = request.POST.get("nickname", "")
        try:
            _join(request, state, typed, now)
            banner.watch(request)
            return redirect(state.party)
        except Refusal as refusal:
            if nicknames.resume(request, state.party, typed):
                banner.watch(request)
                return redirect(state.party)
            problem = refusal.text
        except guests.NoGuest as error:
            problem = str(error)
    context = _context(state) | {
        "typed": typed,
        "problem": problem,
        "needs_account": player is None and not settings.SWEEPER_GUESTS,
        "is_over": state.phase is PartyPhase.FINISHED,
    }
    if state.party.group_id and state.number and context["is_over"]:
        # Those who were absent see its results too.
        context["topic"] = topics.signed(topics.PARTY, state.party.code)
    try:
        joining.check_door(state)
        if player:
            members.check_may_join(state.party, player)
    except Refusal as refusal:
        context["closed"] = refusal.text
    return render(request, "contests/parties/join.html", context)


def _join(request: Request, state: State, typed: str, now: datetime) -> Member:
    # First, so that a class's mistakes do not use up the guests that its address may make.
    joining.check_door(state)
    if state.party.group_id is None:
        nicknames.free(state.party, typed)
    player = guests.current_or_new(request, for_party=True)
    browser_hash = nicknames.browser_hash(request) if player.is_guest else ""
    return joining.join(state.party, player, typed, now, browser_hash)
