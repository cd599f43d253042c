"""A player's profile."""

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.utils import timezone
from django.utils.http import urlencode
from django.views.decorators.http import require_safe

from accounts import audience
from accounts.models import MAY_SIGN_IN, Player
from leaderboard.profiles import history, months
from leaderboard.profiles.records import Record, charts_of, records_of
from leaderboard.rankings.filters import Tab, asked_level, asked_mode, asked_ranking


@require_safe
def profile(request: HttpRequest, name: str) -> HttpResponse:
    player, now = player_named(request, name), timezone.now()
    records = records_of(player)
    charted = _charted(request, records)
    chart_fields = charted.fields if charted else {}
    choice = history.asked(request.GET, records, charted)
    number = request.GET.get("page", "")
    context = {
        "player": player,
        "is_own": player.pk == request.user.pk,
        "records": records,
        "charted": charted,
        "charts": charted and charted.best and charts_of(charted),
        "months": charted and charted.best and months.compare(charted.tally, now),
        "chart_fields": chart_fields,
        "chart_tabs": [
            Tab(each.title, f"?{urlencode(each.fields)}#times", each is charted) for each in records
        ],
        "choice": choice,
        "results": list(history.Result),
        "sorts": list(history.Sort),
        "page": history.page(player, choice, number, request.user, now),
        "address": f"?{urlencode(chart_fields | choice.fields)}",
    }
    return render(request, "leaderboard/profiles/page.html", context)


@require_safe
def rank(request: HttpRequest, name: str) -> HttpResponse:
    """Asked for by the profile once it shows, because a rank costs more as the site grows."""
    ranking = asked_ranking(request.GET)
    player = player_named(request, name)
    # A pupil has no place in the site's rankings.
    best = None if player.is_pupil else ranking.best_of(player.pk, timezone.now())
    return render(
        request, "leaderboard/profiles/rank.html", {"place": best and ranking.place_of(best)}
    )


def player_named(request: HttpRequest, name: str) -> Player:
    player = get_object_or_404(Player, username__iexact=name, status__in=MAY_SIGN_IN)
    if not audience.may_see(request.user.pk, player):
        raise Http404
    return player


def _charted(request: HttpRequest, records: list[Record]) -> Record | None:
    """The level that was asked for, or else the ranked one that the player wins most."""
    asked = {"level": asked_level(request.GET), "mode": asked_mode(request.GET)}
    found = [each for each in records if each.fields == asked and "level" in request.GET]
    return max(found or records, key=lambda each: (bool(each.best), each.tally.wins), default=None)
