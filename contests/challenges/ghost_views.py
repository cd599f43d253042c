"""What a page loads to show a ghost, in a challenge or as the pace of a ranked game."""

import json

from asgiref.sync import sync_to_async
from django.http import Http404, HttpResponse
from django.shortcuts import render
from django.template.response import TemplateResponse
from django.utils import timezone
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from accounts.models import Pace
from accounts.requests import Request
from contests.challenges import recordings
from games.models import Game
from games.replays.access import releasing_connection, study
from games.replays.timeline import trace
from games.solver import service as solver
from leaderboard.rankings.ranking import all_time


@sync_to_async
@releasing_connection()
def find_recording(request: Request, public_id: str) -> Game | None:
    return recordings.find(public_id, timezone.now(), request.user.pk)


@require_safe
@never_cache
async def timeline(request: Request, public_id: str) -> HttpResponse:
    if (recorded := await find_recording(request, public_id)) is None:
        raise Http404
    try:
        traced = await study(request, recorded, solver.REPLAYS, trace)
    except solver.SolverError as error:
        return HttpResponse(str(error), "text/plain; charset=utf-8", status=503)
    points = json.dumps(traced.points, separators=(",", ":"))
    return TemplateResponse(request, "contests/challenges/ghost.html#timeline", {"points": points})


@require_safe
@never_cache
def pace(request: Request) -> HttpResponse:
    """The page names the preference, which it may not have saved yet."""
    chosen, player = request.GET.get("pace"), request.player
    ranking = all_time(request.GET.get("level", ""), request.GET.get("mode", ""))
    if ranking is None or chosen not in (Pace.BEST, Pace.RECORD):
        return HttpResponse()
    recorded = recordings.pace_setter(chosen, player, ranking, timezone.now())
    return render(
        request, "contests/challenges/ghost.html#pace", {"recorded": recorded, "pace": chosen}
    )
