"""A player's profile."""

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.utils import timezone
from django.views.decorators.http import require_safe

from accounts.models import Player
from leaderboard import profiles
from leaderboard.filters import Tab, asked_ranking
from leaderboard.rankings import Ranking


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
