from datetime import date, datetime
from typing import Any, cast

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.contrib.auth.views import redirect_to_login
from django.http import Http404, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils import timezone
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from accounts import guests
from accounts.models import Player
from accounts.requests import Request
from contests import limits
from contests.daily import attempts, history, practice, ranking, topics
from contests.daily.models import Attempt, DailyBoard, day_of, end_of
from contests.viewer import has_solo_game, player_of
from games import engine
from games.models import MILLISECOND
from games.refusals import Refusal
from games.render import tiles
from games.render.page import page_context, solo_address


@require_safe
@never_cache
def today(request: Request) -> HttpResponse:
    now, player = timezone.now(), player_of(request)
    if player and (attempt := attempts.current(player, now)):
        context = _page(request, attempt.board.day, now) | page_context(player, attempt.game, now)
        return render(request, "contests/daily/game.html", context)
    context = _page(request, day_of(now), now) | {
        "rows": tiles.rows(engine.Position.untouched(attempts.LEVEL.grid, attempts.LEVEL.mines)),
        "level": attempts.LEVEL,
        "minutes": limits.minutes(limits.ATTEMPT_TIME),
        "has_solo_game": has_solo_game(player),
    }
    return render(request, "contests/daily/today.html", context)


@require_POST
@login_required
def start(request: Request) -> HttpResponse:
    try:
        attempts.start(cast(Player, request.user))
    except Refusal as refusal:
        messages.warning(request, refusal.text)
    return redirect("daily:today")


@require_safe
@never_cache
def day(request: Request, named_day: str) -> HttpResponse:
    now = timezone.now()
    if (shown := attempts.read_day(named_day, now)) is None:
        return render(request, "contests/daily/no_day.html", status=404)
    listed = ranking.context(shown, attempts.is_over(shown, now), request.GET.get("page", ""))
    can_practise = DailyBoard.objects.filter(day=shown, is_over=True).exists()
    context = _page(request, shown, now) | listed | {"can_practise": can_practise}
    return render(request, "contests/daily/day.html", context)


@require_POST
def practise(request: Request, named_day: str) -> HttpResponse:
    now = timezone.now()
    if (shown := attempts.read_day(named_day, now)) is None:
        raise Http404
    back = reverse("daily:day", args=[shown.isoformat()])
    if not (request.user.is_authenticated or guests.are_allowed()):
        return redirect_to_login(back)
    try:
        board = practice.open_board(shown, now)
        player = guests.current_or_new(request)
        return redirect(solo_address(player, practice.start(player.pk, board, now)))
    except (Refusal, guests.NoGuest) as refusal:
        messages.warning(request, str(refusal))
        return redirect(back)


@require_safe
@login_required
@never_cache
def own_day(request: Request, named_day: str) -> HttpResponse:
    """The viewer's result, streak and calendar, for a page on which the attempt has ended."""
    now = timezone.now()
    if (shown := attempts.read_day(named_day, now)) is None:
        raise Http404
    return render(request, "contests/daily/own_day.html", _page(request, shown, now))


def _page(request: Request, shown: date, now: datetime) -> dict[str, Any]:
    player, today = player_of(request), day_of(now)
    outcomes = history.outcomes_of(player.pk) if player else {}
    context = {
        "day": shown,
        "today": today,
        "topic": topics.daily_topic(shown),
        "next_board_ms": (end_of(today) - now) // MILLISECOND,
        "streak": history.streak(outcomes, today),
        "month": history.month(request.GET.get("month", ""), shown, outcomes, today),
    }
    if player and shown in outcomes:
        own = player.attempts.select_related("board", "game__score").get(board__day=shown)
        context |= _attempt(request, own, history.streak(outcomes, shown).current, now)
    return context


def _attempt(request: Request, attempt: Attempt, streak: int, now: datetime) -> dict[str, Any]:
    game = attempt.game
    if game.is_in_progress:
        return {"attempt": attempt, "time_left_ms": ((game.deadline or now) - now) // MILLISECOND}
    address = request.build_absolute_uri(reverse("daily:today"))
    return {
        "attempt": attempt,
        "rank": ranking.rank_of(attempt),
        "share_text": history.result_text(attempt, streak, address),
    }
