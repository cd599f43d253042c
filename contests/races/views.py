"""The pages of races, and the parts that they ask for again."""

from datetime import datetime
from typing import cast

from django.contrib.auth.decorators import login_required
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils import timezone
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from accounts import invitations
from accounts.models import Player
from accounts.requests import Request
from contests import limits
from contests.challenges import recordings
from contests.coop.finding import by_code as find_team
from contests.parties import finding
from contests.races import boards, lobbies
from contests.races.finding import with_race
from contests.races.models import Phase, Race
from contests.races.roles import place_context, role_context
from contests.rooms import guessing, rounds, topics
from contests.viewer import has_solo_game, player_of
from games import engine
from games.models import MILLISECOND, LevelName
from games.refusals import Refusal
from games.render.page import page_context, waiting_context

RECENT_RACES = 10


@require_safe
@never_cache
def index(request: Request) -> HttpResponse:
    now, player = timezone.now(), player_of(request)
    typed_code = request.GET.get("code", "").strip()
    if found := Race.objects.find(typed_code):
        return redirect(found)
    if typed_code:
        try:
            return redirect(finding.find(request, typed_code))
        except Refusal as refusal:
            if refusal.code == guessing.TOO_MANY:
                return redirect(reverse("party:enter_code", query={"code": typed_code}))
        if team := find_team(typed_code):
            return redirect(team)
    context = {
        "levels": [
            (LevelName(name), engine.LEVELS[name], limits.minutes(time_limit))
            for name, time_limit in limits.RACE_TIME.items()
        ],
        "fewest": limits.FEWEST_RACERS,
        "most": limits.MOST_MEMBERS,
        "typed_code": typed_code,
        "topic": topics.OPEN_RACES,
        "own_races": _races_of(player, now) if player else [],
    }
    return render(request, "contests/races/index.html", context)


@require_safe
@never_cache
@with_race
def race(request: Request, race: Race) -> HttpResponse:
    now, player = timezone.now(), player_of(request)
    if request.path != race.get_absolute_url():
        return redirect(race)
    address = request.build_absolute_uri(race.get_absolute_url())
    game = rounds.game_of(race, request.user.pk)
    context = role_context(race, player, now) | {
        "topic": topics.of_race(race.code),
        "level": engine.LEVELS[race.level],
        "minutes": limits.minutes(race.time_limit),
        "time_limit_ms": race.time_limit // MILLISECOND,
    }
    if played := race.latest_round:
        context["time_left_ms"] = (played.closes_at - now) // MILLISECOND
    if player and game:
        context |= page_context(player, game, now) | place_context(race, player, now)
        return render(request, "contests/races/game.html", context)
    context |= {
        "address": address,
        "is_local": invitations.is_local(address),
        "idle_ms": limits.IDLE_AFTER // MILLISECOND,
        "has_solo_game": has_solo_game(player),
        **boards.context_for(race, request.user.pk, now),
    }
    if player and race.phase(now) is Phase.LOBBY:
        context |= waiting_context(player, now)
    return render(request, "contests/races/race.html", context)


@require_POST
@login_required
@with_race
def role(request: Request, race: Race) -> HttpResponse:
    """A page reports that it is open, and gets its buttons if the viewer's role has changed."""
    now, player = timezone.now(), cast(Player, request.user)
    lobbies.report_presence(race, player, now, is_idle="idle" in request.POST)
    # The page shows its board when its list says that the race has started.
    if race.latest_round and request.POST.get("role") == "starting":
        return HttpResponse(status=204)
    context = role_context(race, player, now)
    # Replacing a button between its press and its release would lose the click.
    if context["role"] == request.POST.get("role"):
        return HttpResponse(status=204)
    return render(request, "contests/races/role.html", context)


@require_safe
@login_required
@never_cache
@with_race
def place(request: Request, race: Race) -> HttpResponse:
    if race.latest_round is None:
        return HttpResponse(status=204)
    context = place_context(race, cast(Player, request.user), timezone.now())
    return render(request, "contests/races/place.html", context)


@require_safe
@login_required
@never_cache
@with_race
def offer(request: Request, race: Race) -> HttpResponse:
    """For a player whom nobody has joined: a recorded win near their own pace."""
    recording = recordings.near_pace(cast(Player, request.user), race.level, timezone.now())
    return render(request, "contests/races/offer.html", {"race": race, "recording": recording})


def _races_of(player: Player, now: datetime) -> list[tuple[Race, Phase]]:
    races = Race.objects.filter(members__player=player, members__removed_at=None)
    recent = races.exclude(lobby_expires_at__lte=now).order_by("-pk")[:RECENT_RACES]
    return [(race, race.phase(now)) for race in recent]
