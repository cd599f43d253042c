"""The leaderboard for a wall."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from games.replays.contexts import screen_context
from leaderboard.rankings.ranking import ALL_TIME
from leaderboard.tv import live_games, playlist


@require_safe
@never_cache
def tv(request: HttpRequest) -> HttpResponse:
    context = screen_context() | {
        "rankings": ALL_TIME,
        "topic": playlist.TOPIC,
        "live_topic": live_games.TOPIC,
    }
    return render(request, "leaderboard/tv/page.html", context)
