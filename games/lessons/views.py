"""The list of lessons, a lesson's words, its board, and what that board's page asks for."""

import secrets
from typing import Any

from allauth.account.adapter import get_adapter
from asgiref.sync import sync_to_async
from django.contrib import messages
from django.http import Http404, HttpResponse
from django.shortcuts import redirect, render
from django.template.response import TemplateResponse
from django.urls import reverse
from django.utils import timezone
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe
from django_htmx.http import HttpResponseClientRefresh

from accounts import guests
from accounts.models import Player
from accounts.requests import Request
from games.lessons import drills, feedback, judging, losses, progress
from games.lessons.course import BOARDS_TO_FINISH, LESSONS, Lesson
from games.lessons.progress import OWN_GAMES
from games.models import Game
from games.refusals import Refusal
from games.render.page import page_context
from games.replays.access import releasing_connection, study
from games.solver import service as solver

# The page asks again for the rest, so one request holds a worker only briefly.
LOSSES_AT_A_TIME = 5


@require_safe
@guests.welcome
@never_cache
def index(request: Request) -> HttpResponse:
    player = request.player
    cleared = progress.boards_cleared(player)
    unfinished = [LESSONS[slug] for slug, boards in cleared.items() if boards < BOARDS_TO_FINISH]
    context = losses.summary(losses.latest(player, timezone.now())) | {
        "lessons": [
            feedback.lesson_context(LESSONS[slug], boards) for slug, boards in cleared.items()
        ],
        "finished": len(LESSONS) - len(unfinished),
        "up_next": next(iter(unfinished), None),
        "has_begun": any(cleared.values()),
        "can_sign_up": get_adapter(request).is_open_for_signup(request),
    }
    return render(request, "games/lessons/index.html", context)


@require_safe
@guests.welcome
@never_cache
def lesson(request: Request, slug: str) -> HttpResponse:
    if (shown := _lesson(slug)) is None:
        return redirect(reverse("lessons:index", fragment=OWN_GAMES))
    context = feedback.lesson_context(shown, progress.boards_cleared(request.player)[slug])
    return render(request, "games/lessons/lesson.html", context | {"count": len(LESSONS)})


@require_safe
@guests.welcome
@never_cache
def board(request: Request, slug: str) -> HttpResponse:
    shown, player = _lesson(slug), request.player
    if (game := progress.current_board(player, slug)) is None:
        return redirect("lessons:lesson", slug)
    context = page_context(player, game, timezone.now()) | {"topic": slug}
    if shown:
        context |= feedback.lesson_context(shown, progress.boards_cleared(player)[slug])
    return render(request, "games/lessons/board.html", context)


@require_POST
async def start(request: Request, slug: str) -> HttpResponse:
    """Go on to another board, or with `again` to the same one from its start.

    `after` is the board that the page showed. If that has been replaced, by the first half of a
    double tap or in another tab, the player gets its replacement.
    """
    shown = _lesson(slug)
    try:
        player, old = await _player_and_board(request, slug, may_be_new=shown is not None)
        if player and (old is None or _is_left(old, request.POST.get("after", ""))):
            await _replace_board(player, shown, old, "again" in request.POST)
    except (guests.NoGuest, Refusal) as error:
        messages.warning(request, str(error))
        return redirect("lessons:lesson", slug)
    return redirect("lessons:board", slug)


@require_POST
async def review(request: Request, slug: str) -> HttpResponse:
    """What to say of the moves after number `since`, or with `hint` of the next one."""
    shown, since = _lesson(slug), request.POST.get("since", "")
    _, game = await _player_and_board(request, slug)
    if game is None or game.public_id != request.POST.get("game"):
        return HttpResponseClientRefresh()
    try:
        if "hint" in request.POST and game.is_in_progress:
            context = await feedback.hint(game, shown)
        else:
            judged = int(since) if since.isdecimal() and len(since) < 9 else 0
            context = await feedback.review(game, shown, judged)
    except solver.SolverError as error:
        context = {"error": error}
    return TemplateResponse(request, "games/lessons/review.html", context | {"game": game})


@require_POST
async def examine(request: Request) -> HttpResponse:
    """Have a worker look at a few losses that none has seen, and show the findings so far."""
    context: dict[str, Any] = {}
    for game in losses.unexamined(await _latest_losses(request))[:LOSSES_AT_A_TIME]:
        try:
            found = await study(request, game, solver.ODDS, judging.examine)
        except solver.SolverBusy as error:
            context["error"] = error
            break
        except solver.SolverError:
            # A position that defeats the solver would do so at every visit.
            found = "", ""
        await sync_to_async(losses.store)(game, *found)
    context |= losses.summary(await _latest_losses(request))
    return TemplateResponse(request, "games/lessons/own_games.html", context)


def _lesson(slug: str) -> Lesson | None:
    """None stands for the player's own games."""
    if slug != OWN_GAMES and slug not in LESSONS:
        raise Http404
    return LESSONS.get(slug)


def _is_left(game: Game, after: str) -> bool:
    """From a page without a board, one that is under way is taken up again."""
    if after:
        return after == game.public_id
    return not game.is_in_progress or bool(game.exercise.topic == OWN_GAMES and game.move_count)


async def _replace_board(
    player: Player, lesson: Lesson | None, old: Game | None, again: bool
) -> None:
    replace = sync_to_async(progress.replace_board)
    if old:
        try:
            await feedback.catch_up(old, lesson)
        except solver.SolverError:
            # A drill that defeats the solver must not hold up the next.
            if lesson or again:
                raise
    if old and again:
        await sync_to_async(progress.start_again)(player, old)
    elif lesson:
        job = drills.generate, lesson.slug, secrets.randbits(64)
        await replace(player, old, lesson.slug, await solver.run(solver.LESSONS, player.pk, *job))
    else:
        latest = await sync_to_async(losses.latest)(player, timezone.now())
        if drill := losses.next_drill(latest, old):
            await replace(player, old, OWN_GAMES, *drill)


@sync_to_async
@releasing_connection()
def _player_and_board(
    request: Request, slug: str, may_be_new: bool = False
) -> tuple[Player | None, Game | None]:
    player = guests.current_or_new(request) if may_be_new else request.player
    return player, progress.current_board(player, slug)


@sync_to_async
@releasing_connection()
def _latest_losses(request: Request) -> list[Game]:
    return losses.latest(request.player, timezone.now())
