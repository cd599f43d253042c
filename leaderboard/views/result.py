"""What the verdict shows after a game."""

from dataclasses import replace
from datetime import datetime
from typing import Any

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.utils import timezone
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from games.models import Game
from games.visibility import Sight, sight
from leaderboard.figures import figures_of
from leaderboard.models import Score, Standing
from leaderboard.rankings import Period, all_time


@require_safe
@never_cache
def result(request: HttpRequest, public_id: str) -> HttpResponse:
    now = timezone.now()
    games = Game.objects.finished().select_related("score", "player")
    game = get_object_or_404(games, public_id=public_id)
    seen = sight(game, request.user.pk, now)
    if seen is Sight.NOTHING:
        raise Http404
    score = getattr(game, "score", None)
    context = {
        "game": game,
        "score": score,
        "is_own": game.player_id == request.user.pk,
        "is_public": seen is Sight.EVERYTHING,
        "figures": figures_of(game, board_is_public=seen is Sight.EVERYTHING),
    }
    if score and score.ranked and score.standing == Standing.COUNTED and game.player.is_active:
        context |= _ranks_reached(score, now)
    return render(request, "leaderboard/result.html", context)


def _ranks_reached(score: Score, now: datetime) -> dict[str, Any]:
    """The score's place in each period where it is its player's best, and any best it missed."""
    main = all_time(score.level, score.mode)
    if main is None or (record := main.best_of(score.player_id, now)) is None:
        return {}
    is_best = record.score_id == score.pk
    places = [main.place_of(record)] if is_best else []
    for period in (Period.WEEK, Period.TODAY):
        ranking = replace(main, period=period)
        if (best := ranking.best_of(score.player_id, now)) and best.score_id == score.pk:
            places.append(ranking.place_of(best))
    if is_best:
        return {"places": places, "is_best": True}
    return {"places": places, "own_best": record, "own_rank": main.place_of(record).rank}
