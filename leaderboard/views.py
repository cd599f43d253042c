"""The leaderboard, a player's profile, and the top 3 and the result beside a game."""

import zlib
from dataclasses import replace
from datetime import datetime
from functools import partial
from typing import Any

from allauth.account.adapter import get_adapter
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from accounts import guests
from accounts.models import Player
from games.engine import LEVELS
from games.models import Game, LevelName, Mode, State
from games.visibility import Sight, sight
from leaderboard import profiles, scores
from leaderboard.fair_play import arrived_together
from leaderboard.figures import figures_of
from leaderboard.filters import Tab, asked_level, asked_mode, asked_ranking
from leaderboard.models import HoldReason, Score, Standing
from leaderboard.paging import nearest_page, page_number_of
from leaderboard.rankings import TOP, Entry, Period, Ranking, all_time
from leaderboard.top3 import panel_context

POLL_SECONDS = 10


@require_safe
def leaderboard(request: HttpRequest) -> HttpResponse:
    ranking = asked_ranking(request.GET)
    context = _below_top3(request, ranking) | {
        "filters": _filters(ranking),
        "play_url": f"{reverse('games:play')}?level={ranking.level}&mode={ranking.mode}",
    }
    return render(request, "leaderboard/rankings.html", context)


@require_safe
@never_cache
def below_top3(request: HttpRequest) -> HttpResponse:
    context = _below_top3(request, asked_ranking(request.GET))
    # Swapping in the same list would only cost the reader their focus and selection.
    if request.GET.get("shown") == context["digest"]:
        return HttpResponse(status=204)
    return render(request, "leaderboard/rankings.html#below-top3", context)


@require_safe
@never_cache
def top3_panel(request: HttpRequest) -> HttpResponse:
    context = panel_context(asked_level(request.GET), asked_mode(request.GET), request.user.pk)
    return render(request, "leaderboard/top3.html#panel", context)


def _below_top3(request: HttpRequest, ranking: Ranking) -> dict[str, Any]:
    now = timezone.now()
    page = nearest_page(
        request.GET.get("page", ""), partial(ranking.entries, now), partial(ranking.size, now)
    )
    own = _own_entry(request, ranking, now)
    period_start = ranking.period.start(now)
    return {
        "ranking": ranking,
        "period_start": period_start,
        "page": page,
        "entries": [entry for entry in page.rows if entry.rank > TOP],
        "viewer_id": request.user.pk,
        "own_entry": own,
        "own_page": own and page_number_of(own.rank),
        "digest": str(zlib.crc32(repr((page, own, period_start)).encode())),
        "poll_seconds": POLL_SECONDS,
    }


def _own_entry(request: HttpRequest, ranking: Ranking, now: datetime) -> Entry | None:
    if not (request.user.pk and (best := ranking.best_of(request.user.pk, now))):
        return None
    rank, name = ranking.place_of(best).rank, request.user.get_username()
    return Entry(rank, best.player_id, name, best.time_ms, best.achieved_at, best.public_id)


def _filters(shown: Ranking) -> list[tuple[str, list[Tab]]]:
    def tab(label: object, **change: Any) -> Tab:
        ranking = replace(shown, **change)
        return Tab(str(label), ranking.url, ranking == shown)

    return [
        (_("Level"), [tab(level.label, level=level) for level in map(LevelName, LEVELS)]),
        (_("Mode"), [tab(mode.label, mode=mode) for mode in Mode]),
        (_("Period"), [tab(period.label, period=period) for period in Period]),
        (_("Flags"), [tab(_("All games"), flagless=False), tab(_("No flags"), flagless=True)]),
    ]


@require_safe
def profile(request: HttpRequest, name: str) -> HttpResponse:
    player = _player_named(name)
    records = profiles.records(player)
    wins = {each.ranking: each.tally.wins for each in records if each.ranking and each.best}
    charted = _charted(request, wins)
    context = {
        "player": player,
        "is_own": player.pk == request.user.pk,
        "records": records,
        "charted": charted,
        "chart": charted and profiles.times_chart(player, charted),
        "chart_tabs": [Tab(each.title, f"?{each.query}#times", each == charted) for each in wins],
        "page": profiles.history(
            player, request.GET.get("page", ""), request.user.pk, timezone.now()
        ),
        "address": f"?{charted.query if charted else ''}",
    }
    return render(request, "leaderboard/profile.html", context)


@require_safe
def rank(request: HttpRequest, name: str) -> HttpResponse:
    """Asked for by the profile once it shows, because a rank costs more as the site grows."""
    ranking = asked_ranking(request.GET)
    best = ranking.best_of(_player_named(name).pk, timezone.now())
    return render(request, "leaderboard/rank.html", {"place": best and ranking.place_of(best)})


def _player_named(name: str) -> Player:
    # PostgreSQL refuses to compare a NUL.
    if not name.isprintable():
        raise Http404
    return get_object_or_404(Player, username__iexact=name.strip(), is_active=True)


def _charted(request: HttpRequest, wins: dict[Ranking, int]) -> Ranking | None:
    """The level that was asked for, or else the one that the player wins most."""
    if "level" in request.GET and (asked := asked_ranking(request.GET)) in wins:
        return asked
    return max(wins, key=wins.__getitem__, default=None)


@require_safe
@never_cache
def result(request: HttpRequest, public_id: str) -> HttpResponse:
    now, viewer_id = timezone.now(), guests.current_id(request)
    games = (
        Game.objects.known_to(viewer_id).on_record().finished().select_related("score", "player")
    )
    game = get_object_or_404(games, public_id=public_id)
    seen = sight(game, viewer_id, now)
    if seen is Sight.NOTHING:
        raise Http404
    score = getattr(game, "score", None)
    context = {
        "game": game,
        "score": score,
        "is_own": game.player_id == viewer_id,
        "is_public": seen is Sight.EVERYTHING,
        "figures": figures_of(game, board_is_public=seen is Sight.EVERYTHING),
    }
    if score and score.ranked and score.standing == Standing.COUNTED and game.player.is_active:
        context |= _ranks_reached(score, now)
    if score and score.standing == Standing.HELD and context["is_own"]:
        times = game.moves.order_by("number").values_list("ms", flat=True)
        context["arrived_together"] = arrived_together(list(times))
    if game.player.is_guest and game.status == State.WON:
        context["offer"] = _offer_to_keep(request, game, now)
    return render(request, "leaderboard/result.html", context)


def _offer_to_keep(request: HttpRequest, game: Game, now: datetime) -> dict[str, Any]:
    """What a guest's win would come to with an account."""
    ranking = all_time(game.level, game.mode) if game.ranked else None
    is_held = bool(ranking) and scores.hold_reason(game) not in ("", HoldReason.DISTANCE)
    can_sign_up = get_adapter(request).is_open_for_signup(request)
    back = {"next": reverse("games:play", query={"game": game.public_id})}
    return {
        "rank": ranking and ranking.rank_of_time(game.time_ms, now),
        "is_held": is_held,
        "can_sign_up": can_sign_up,
        "address": reverse("account_signup" if can_sign_up else "landing", query=back),
    }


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
