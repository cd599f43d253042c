"""What a finished game came to."""

from datetime import datetime
from typing import Any

from allauth.account.adapter import get_adapter
from django.http import Http404, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.urls import reverse
from django.utils import timezone
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from accounts import guests
from accounts.requests import Request, player_id
from games.models import Game, State
from games.visibility import Sight, sight
from leaderboard import scores
from leaderboard.fair_play.rules import arrived_together
from leaderboard.models import HoldReason, Standing
from leaderboard.rankings.ranking import all_time
from leaderboard.results import judging, places
from leaderboard.results.figures import figures_of, paced_ms

_CONFETTI = range(36)


@require_safe
@never_cache
def result(request: Request, public_id: str) -> HttpResponse:
    now, viewer_id = timezone.now(), player_id(request)
    games = (
        Game.objects.known_to(viewer_id).with_figures().finished().select_related("score", "player")
    )
    # Its own page is answered only once a win is judged, but another may ask sooner.
    judging.judge_among(Game.objects.filter(public_id=public_id))
    game = get_object_or_404(games, public_id=public_id)
    seen = sight(game, viewer_id, now)
    if seen is Sight.NOTHING:
        raise Http404
    score = getattr(game, "score", None)
    is_own = game.player_id == viewer_id
    context = {
        "game": game,
        "score": score,
        "is_own": is_own,
        "is_public": seen is Sight.EVERYTHING,
        "figures": figures_of(game, board_is_public=seen is Sight.EVERYTHING),
    }
    if score and score.ranked and score.standing == Standing.COUNTED and game.player.is_active:
        score.player = game.player
        earned = places.earned_by(score, now, viewer_id)
        # Only the reply that ends a game asks so. A page that is loaded later does not.
        is_news = is_own and "news" in request.GET
        context |= {"earned": earned, "periods": places.shown_periods(), "confetti": _CONFETTI}
        context["celebrates"] = is_news and earned and (earned.is_best or earned.has_medal)
    if seen is Sight.EVERYTHING and (pace_ms := paced_ms(game)):
        context["pace"] = pace_ms / 1000
        if is_own and game.ranked and (ranking := all_time(game.level, game.mode)):
            context["own_best"] = ranking.best_of(game.player_id, now)
    if score and score.standing == Standing.HELD and is_own:
        times = game.moves.order_by("number").values_list("ms", flat=True)
        context["arrived_together"] = arrived_together(list(times))
    if game.player.is_guest and game.status == State.WON:
        context["offer"] = _offer_to_keep(request, game, now)
    return render(request, "leaderboard/results/result.html", context)


def _offer_to_keep(request: Request, game: Game, now: datetime) -> dict[str, Any]:
    """What a guest's win would come to with an account."""
    ranking = all_time(game.level, game.mode) if game.ranked else None
    is_held = bool(ranking) and scores.hold_reason(game) not in ("", HoldReason.DISTANCE)
    can_sign_up = get_adapter(request).is_open_for_signup(request)
    back = _address_of_result(request, game)
    sign_in = reverse("landing", query={"next": back})
    return {
        "rank": ranking and ranking.rank_of_time(game.time_ms, now),
        "is_held": is_held,
        "can_sign_up": can_sign_up,
        "address": guests.sign_up_address(game.player, back) if can_sign_up else sign_in,
    }


def _address_of_result(request: Request, game: Game) -> str:
    """Where an account sees it. /play/ shows no contest's game, so that stays where it is."""
    if game.is_solo:
        return reverse("games:play", query={"game": game.public_id})
    return request.htmx.current_url_abs_path or reverse("replays:replay", args=[game.public_id])
