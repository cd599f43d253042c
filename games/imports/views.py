from typing import Any, NamedTuple, cast

from asgiref.sync import sync_to_async
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.core.files.uploadedfile import UploadedFile
from django.core.paginator import Paginator
from django.db.models import F
from django.http import Http404, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods, require_POST

from accounts.models import Player
from accounts.requests import Request
from games.imports import formats, importing
from games.models import Game, GameQuerySet
from games.refusals import Refusal

GAMES_ON_A_PAGE = 50


class Outcome(NamedTuple):
    file_name: str
    text: str
    game: Game | None = None


@require_http_methods(["GET", "HEAD", "POST"])
@login_required
async def index(request: Request) -> HttpResponse:
    """Several files can be more than a request holds, so the page sends them `one_by_one`."""
    outcomes = [await _import(request, file) for file in request.FILES.getlist("replays")]
    if "one_by_one" in request.POST:
        return await sync_to_async(render)(
            request, "games/imports/index.html#outcomes", {"outcomes": outcomes}
        )
    if len(outcomes) == 1 and (game := outcomes[0].game):
        messages.success(request, outcomes[0].text)
        return redirect("replays:replay", game.public_id)
    if request.method == "POST" and not outcomes:
        messages.error(request, _("Choose a replay file first."))
    return await _page(request, outcomes)


@require_POST
@login_required
def share(request: Request, public_id: str) -> HttpResponse:
    """The form sends the state that it wants, so a repeated request changes nothing."""
    game = _own_games(request).filter(public_id=public_id)
    if not game.update(is_withheld="shared" not in request.POST, revision=F("revision") + 1):
        raise Http404
    return redirect(reverse("replays:replay", args=[public_id], fragment="imported"))


@require_http_methods(["GET", "HEAD", "POST"])
@login_required
def delete(request: Request) -> HttpResponse:
    """A game that is gone already leads to the list too, as a second tap or Back would need."""
    named = request.GET.get("game", "")
    # A database would refuse some characters that an address can hold.
    is_id = named.isascii() and named.isalnum()
    game = _own_games(request).filter(public_id=named).first() if is_id else None
    if game and request.method != "POST":
        return render(request, "games/imports/delete.html", {"game": game})
    if game:
        game.delete()
        messages.success(request, _("The imported game is deleted."))
    return redirect("imports:index")


def _own_games(request: Request) -> GameQuerySet:
    return importing.games_of(cast(Player, request.player).pk)


async def _import(request: Request, file: "UploadedFile[bytes]") -> Outcome:
    name = file.name or ""
    try:
        game, is_new = await importing.import_file(cast(Player, request.player).pk, file)
    except Refusal as refusal:
        return Outcome(name, refusal.text)
    text = _("The game is imported.") if is_new else _("You have already imported this file.")
    return Outcome(name, text, game)


@sync_to_async
def _page(request: Request, outcomes: list[Outcome]) -> HttpResponse:
    games = _own_games(request).defer("mines", "tiles").order_by("-pk")
    context: dict[str, Any] = {
        "outcomes": outcomes,
        "page": Paginator(games, GAMES_ON_A_PAGE).get_page(request.GET.get("page")),
        "endings": ",".join(formats.FORMATS),
        "most_bytes": formats.MOST_BYTES,
        "most_mib": formats.MOST_BYTES // 2**20,
        "too_large": importing.too_large().text,
    }
    return render(request, "games/imports/index.html", context)
