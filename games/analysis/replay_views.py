"""The replay page, and what it fetches."""

from collections import defaultdict

from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.utils.cache import patch_cache_control
from django.utils.http import content_disposition_header
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from games import engine, solver
from games.analysis import advice, film, guesses, rawvf, wording
from games.analysis.access import StillSecret, analyse, disclosed_game, recording_of
from games.engine import Grid, Look, Position
from games.models import Game, State
from games.render import tiles

SPEEDS = ("0.5", "1", "2", "4", "8", "16")
# A long game's guesses come in instalments, each of which holds a worker for about this long.
INSTALMENT_SECONDS = 0.5

_EVERY_LOOK = "012345678" + "".join(Look)
_ODDS_KEPT_SECONDS = 3600


@require_safe
def replay(request: HttpRequest, public_id: str) -> HttpResponse:
    try:
        game = disclosed_game(request, public_id)
    except StillSecret:
        return render(request, "analysis/secret.html", status=404)
    recording = recording_of(game)
    frames = film.frames(recording)
    context = {
        "game": game,
        "seconds": game.time_ms / 1000,
        "rows": tiles.rows(engine.disclose(game.position, recording.minefield)),
        "mines_left": frames[-1].mines_left,
        "samples": tiles.rows(Position(Grid(len(_EVERY_LOOK), 1), 0, _EVERY_LOOK)),
        "film": {
            "width": game.width,
            "height": game.height,
            "mines": game.mine_count,
            "looks": _EVERY_LOOK,
            "firstLook": Look.HIDDEN,
            "frames": frames,
        },
        "speeds": SPEEDS,
    }
    return render(request, "analysis/replay.html", context)


@require_safe
def download(request: HttpRequest, public_id: str) -> HttpResponse:
    game = disclosed_game(request, public_id)
    name = f"sweeper-{game.level}-{game.public_id}.rawvf"
    return HttpResponse(
        rawvf.write(game, recording_of(game)),
        content_type="text/plain; charset=utf-8",
        headers={"Content-Disposition": content_disposition_header(True, name)},
    )


@require_safe
def odds(request: HttpRequest, public_id: str, move: int) -> HttpResponse:
    """The tiles that are hidden after a move, grouped by their odds."""
    game = disclosed_game(request, public_id)
    _check_move(game, move)
    try:
        chances = analyse(request, advice.odds_after, recording_of(game, move))
    except solver.SolverError as error:
        return JsonResponse({"note": str(error), "groups": []}, status=503)
    alike = defaultdict(list)
    for tile, chance in chances.items():
        alike[chance].append(tile)
    groups = [
        {
            "label": wording.whole_percent(chance),
            "text": _("Chance of a mine: %(odds)s") % {"odds": wording.percent(chance)},
            "tiles": alike[chance],
        }
        for chance in sorted(alike)
    ]
    response = JsonResponse({"note": _odds_note(game, move, chances), "groups": groups})
    patch_cache_control(response, private=True, max_age=_ODDS_KEPT_SECONDS)
    return response


@require_safe
def guesses_after(request: HttpRequest, public_id: str, move: int) -> HttpResponse:
    """The guesses that follow a move. The fragment asks for any that there was no time for."""
    game = disclosed_game(request, public_id)
    _check_move(game, move)
    context = {"game": game, "after": move}
    try:
        found = analyse(request, guesses.find_guesses, recording_of(game), move, INSTALMENT_SECONDS)
    except solver.SolverError as error:
        return render(request, "analysis/guesses.html", context | {"error": error})
    context |= {
        "guesses": [(guess, wording.percent(guess.odds)) for guess in found.guesses],
        "stopped_after": found.stopped_after,
    }
    return render(request, "analysis/guesses.html", context)


def _check_move(game: Game, move: int) -> None:
    if move > game.move_count:
        raise Http404


def _odds_note(game: Game, move: int, chances: dict[int, float]) -> str:
    is_last = move == game.move_count
    if not chances:
        return _("The board is cleared.") if is_last else _("The first click is always safe.")
    lowest = {"odds": wording.percent(min(chances.values()))}
    if is_last and game.status == State.LOST:
        return _("Chance of a mine before the last move, in percent. Lowest: %(odds)s.") % lowest
    return _("Chance of a mine, in percent. Lowest: %(odds)s.") % lowest
