"""The coach's line after a loss, and a hint during a game."""

import contextlib
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_POST, require_safe

from games import lifecycle, refusals, solver
from games.analysis import advice, wording
from games.analysis.access import StillSecret, analyse, disclosed_game
from games.analysis.advice import Cause, Loss, Suggestion
from games.engine import Action, Look
from games.models import Game, State
from games.refusals import Refusal
from games.storage import StaleGame


@require_safe
def coach(request: HttpRequest, public_id: str) -> HttpResponse:
    try:
        game = disclosed_game(request, public_id)
    except StillSecret:
        return render(request, "analysis/coach.html", {"is_secret": True})
    if game.status != State.LOST:
        return HttpResponse()
    try:
        loss = _loss(request, game)
    except solver.SolverError as error:
        return render(request, "analysis/coach.html", {"error": error})
    context = {
        "cause": loss.cause.value,
        "odds": wording.percent(loss.odds),
        "has_free_corner": _has_free_corner(game, loss.better),
    }
    better = _suggested(game, loss.better) if loss.better else {}
    return render(request, "analysis/coach.html", context | better)


@require_POST
def hint(request: HttpRequest) -> HttpResponse:
    try:
        game = _practice_game(request)
        suggestion = analyse(request, advice.hint, game.position, _last_move(game)[1])
    except (Refusal, solver.SolverError) as error:
        return render(request, "analysis/hint.html", {"error": error})
    context = {"has_free_corner": _has_free_corner(game, suggestion)}
    return render(request, "analysis/hint.html", context | _suggested(game, suggestion))


def _practice_game(request: HttpRequest) -> Game:
    """The player's game, once it is stored as practice."""
    if request.user.pk is None:
        raise refusals.signed_out()
    public_id = request.POST.get("game", "")
    # A database would refuse some characters that a form can hold.
    if not (public_id.isascii() and public_id.isalnum()):
        raise refusals.unknown_game()
    while game := Game.objects.filter(player_id=request.user.pk, public_id=public_id).first():
        if game.paused_at:
            raise refusals.paused()
        with contextlib.suppress(StaleGame):
            lifecycle.make_practice(game)
            return game
    raise refusals.unknown_game()


def _last_move(game: Game) -> tuple[str, int]:
    return game.moves.values_list("action", "tile").get(number=game.move_count)


def _loss(request: HttpRequest, game: Game) -> Loss:
    action, tile = _last_move(game)
    if action == Action.CHORD:
        flags = (near for near in game.grid.around(tile) if game.tiles[near] == Look.FLAG)
        wrong_flag = next(flag for flag in flags if game.mines[flag] != Look.MINE)
        return Loss(Cause.WRONG_FLAG, 1, Suggestion(wrong_flag, 0, is_flagged=True))
    # Revealing a mine changes that tile alone.
    before = game.position._replace(tiles=game.tiles.replace(Look.EXPLODED, Look.HIDDEN))
    return analyse(request, advice.explain_loss, before, tile)


def _has_free_corner(game: Game, best: Suggestion | None) -> bool:
    """Whether the level's rules offer a safe tile where the odds, which ignore them, have none."""
    is_closed = any(not game.tiles[tile].isdigit() for tile in game.rules.never_mined)
    return is_closed and (best is None or best.odds > 0)


def _suggested(game: Game, suggestion: Suggestion) -> dict[str, Any]:
    return {
        "suggestion": suggestion,
        "place": wording.marked_place(game.grid, suggestion),
        "best_odds": wording.percent(suggestion.odds),
    }
