"""The replay page, its moves, and its RAWVF file."""

import gzip
from collections.abc import Callable

from asgiref.sync import sync_to_async
from django.http import Http404, HttpResponse
from django.shortcuts import render
from django.utils import timezone
from django.views.decorators.http import require_safe

from accounts.requests import Request, player_id
from games.models import Game
from games.replays import rawvf, recording
from games.replays.access import (
    StillSecret,
    disclosed_game,
    revalidated,
    study,
)
from games.replays.contexts import player_context
from games.solver import service as solver

_disclosed_game = sync_to_async(disclosed_game)


@require_safe
def replay(request: Request, public_id: str) -> HttpResponse:
    try:
        game = disclosed_game(request, public_id)
    except StillSecret:
        return render(request, "games/replays/secret.html", status=404)
    can_retry = game.can_be_retried(timezone.now()) and game.player_id == player_id(request)
    return render(
        request, "games/replays/replay.html", player_context(game) | {"can_retry": can_retry}
    )


@revalidated
async def moves(request: Request, public_id: str) -> HttpResponse:
    return await moves_response(request, await _disclosed_game(request, public_id))


async def moves_response(request: Request, game: Game) -> HttpResponse:
    """It shows the mines, so the caller asks `sight` first."""
    return await _packed(request, game, "application/json", recording.changes)


@revalidated
async def download(request: Request, public_id: str) -> HttpResponse:
    game = await _disclosed_game(request, public_id)
    if not rawvf.can_tell(game):
        raise Http404
    header, name = rawvf.header_of(game), f"sweeper-{game.level}-{game.public_id}.rawvf"
    job = rawvf.write, header, rawvf.end_of(game)
    response = await _packed(request, game, "text/plain; charset=utf-8", *job)
    if response.status_code == 200:
        response["Content-Disposition"] = f'attachment; filename="{name}"'
    return response


async def _packed(
    request: Request, game: Game, content_type: str, job: Callable[..., bytes], *arguments: str
) -> HttpResponse:
    """Serve what a worker has gzipped."""
    try:
        body = await study(request, game, solver.REPLAYS, job, *arguments)
    except solver.SolverError as error:
        return HttpResponse(str(error), "text/plain; charset=utf-8", status=503)
    # A gzip file ends with its text's checksum and length.
    headers = {"ETag": f'W/"{body[-8:].hex()}"', "Vary": "Accept-Encoding"}
    if "gzip" in request.headers.get("Accept-Encoding", ""):
        headers["Content-Encoding"] = "gzip"
    else:
        body = await sync_to_async(gzip.decompress)(body)
    return HttpResponse(body, content_type, headers=headers)
