"""A finished game's odds, guesses and pauses, the coach's line after a loss, and a hint."""

import contextlib

from asgiref.sync import sync_to_async
from django.http import Http404, HttpResponse, JsonResponse
from django.template.response import TemplateResponse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from accounts.requests import Request, player_id
from games import lifecycle, refusals
from games.analysis import advice, guesses, pauses, wording
from games.analysis.contexts import mistake_context, suggestion_context
from games.models import Game, State
from games.refusals import Refusal
from games.replays.access import (
    StillSecret,
    disclosed_game,
    releasing_connection,
    revalidated,
    study,
)
from games.solver import service as solver
from games.storage import StaleGame

# A long game's guesses come in instalments, each of which holds a worker for about this long.
INSTALMENT_SECONDS = 0.5
# After this long, a huge board's other pauses are listed without their patterns.
PAUSES_SECONDS = 2

_disclosed_game = sync_to_async(disclosed_game)


@revalidated
async def odds(request: Request, public_id: str, move: int) -> HttpResponse:
    """The tiles that are hidden after a move, grouped by their odds."""
    game = await _disclosed_game(request, public_id, move)
    try:
        alike = await study(request, game, solver.ODDS, advice.odds_after, move)
    except solver.SolverError as error:
        return JsonResponse({"note": str(error), "groups": []}, status=503)
    groups = [
        {
            "label": wording.whole_percent(chance),
            "text": _("Chance of a mine: %(odds)s") % {"odds": wording.percent(chance)},
            "tiles": alike[chance],
        }
        for chance in sorted(alike)
    ]
    return JsonResponse({"note": _odds_note(game, move, list(alike)), "groups": groups})


@revalidated
async def guesses_after(request: Request, public_id: str, move: int) -> HttpResponse:
    """The guesses that follow a move. The fragment asks for any that there was no time for."""
    game = await _disclosed_game(request, public_id, move)
    job = guesses.find_guesses, move, INSTALMENT_SECONDS, game.rules.never_mined
    try:
        found, last = await study(request, game, solver.ODDS, *job)
    except solver.SolverError as error:
        return TemplateResponse(request, "games/analysis/guesses.html", {"error": error})
    worded = [(guess, wording.percent(guess.odds)) for guess in found]
    # The coach explains the move that lost.
    coached = game.move_count if game.status == State.LOST else None
    context = {"game": game, "guesses": worded, "stopped_after": last, "coached": coached}
    return TemplateResponse(request, "games/analysis/guesses.html", context)


@revalidated
async def coach(request: Request, public_id: str) -> HttpResponse:
    try:
        game = await _disclosed_game(request, public_id)
        if game.status != State.LOST:
            return HttpResponse()
        loss = await study(request, game, solver.ODDS, advice.explain_loss)
    except StillSecret:
        return TemplateResponse(request, "games/analysis/coach.html", {"is_secret": True})
    except solver.SolverError as error:
        return TemplateResponse(request, "games/analysis/coach.html", {"error": error})
    return TemplateResponse(
        request, "games/analysis/coach.html", mistake_context(game, game.move_count, loss)
    )


@revalidated
async def why(request: Request, public_id: str, move: int) -> HttpResponse:
    """What the coach says of one of a replay's guesses."""
    game = await _disclosed_game(request, public_id, move)
    job = advice.explain_guess, move, game.rules.never_mined
    try:
        mistake = await study(request, game, solver.ODDS, *job) if move else None
    except solver.SolverError as error:
        return TemplateResponse(
            request, "games/analysis/coach.html", {"error": error, "move": move}
        )
    if mistake is None:
        raise Http404
    return TemplateResponse(
        request, "games/analysis/coach.html", mistake_context(game, move, mistake)
    )


@revalidated
async def longest_pauses(request: Request, public_id: str) -> HttpResponse:
    game = await _disclosed_game(request, public_id)
    try:
        found = await study(request, game, solver.ODDS, pauses.longest, PAUSES_SECONDS)
    except solver.SolverError as error:
        return TemplateResponse(request, "games/analysis/pauses.html", {"error": error})
    context = {
        "game": game,
        "pauses": [(pause, wording.name_of(pause.waiting)) for pause in found],
        "share": wording.whole_percent(sum(pause.ms for pause in found) / max(game.time_ms, 1)),
    }
    return TemplateResponse(request, "games/analysis/pauses.html", context)


@revalidated
async def waiting(request: Request, public_id: str, move: int) -> HttpResponse:
    """What the board offered during the pause before a move."""
    game, template = await _disclosed_game(request, public_id, move), "games/analysis/waiting.html"
    try:
        found = (
            await study(request, game, solver.ODDS, pauses.waiting_before, move) if move else None
        )
    except solver.SolverError as error:
        return TemplateResponse(request, template, {"error": error, "move": move})
    if found is None:
        raise Http404
    return TemplateResponse(request, template, suggestion_context(game, *found) | {"move": move})


@require_POST
async def hint(request: Request) -> HttpResponse:
    try:
        game, last_tile = await _practice_game(request)
        best = await solver.run(solver.ODDS, game.player_id, advice.hint, game.position, last_tile)
    except Refusal as error:
        return TemplateResponse(request, "games/analysis/hint.html", {"error": error})
    return TemplateResponse(
        request, "games/analysis/hint.html", suggestion_context(game, game.position, best)
    )


def _odds_note(game: Game, move: int, chances: list[float]) -> str:
    is_last = move == game.move_count
    if not chances:
        return _("The board is cleared.") if is_last else _("The first click is always safe.")
    lowest = {"odds": wording.percent(min(chances))}
    if is_last and game.status == State.LOST:
        return _("Chance of a mine before the last move, in percent. Lowest: %(odds)s.") % lowest
    return _("Chance of a mine, in percent. Lowest: %(odds)s.") % lowest


@sync_to_async
@releasing_connection()
def _practice_game(request: Request) -> tuple[Game, int]:
    """The player's game, once it is stored as practice, and the tile of its last move."""
    if (own_id := player_id(request)) is None:
        raise refusals.signed_out()
    public_id = request.POST.get("game", "")
    # A database would refuse some characters that a form can hold.
    if not (public_id.isascii() and public_id.isalnum()):
        raise refusals.unknown_game()
    while game := Game.objects.filter(player_id=own_id, public_id=public_id).first():
        if game.paused_at:
            raise refusals.paused()
        with contextlib.suppress(StaleGame):
            lifecycle.make_practice(game)
            # A game from a given position may have no move yet.
            last = game.moves.filter(number=game.move_count).first()
            return game, last.tile if last else 0
    raise refusals.unknown_game()
