"""The site as it is served, with addresses that set off a broadcast or count its objects."""

import sys

COMMAND = (sys.executable, "-m", "benchmarks.load.server")
# No bot plays this level, so its top 3 changes only when the benchmark says.
LEVEL = "field"
TOPIC = f"top3.{LEVEL}.classic.all.any"
FEED_TOPICS = ["feed.latest", "feed.playing"]


def add_triggers():
    import time
    from functools import cache

    from django.http import JsonResponse
    from django.urls import path

    from leaderboard.models import Score, Standing
    from leaderboard.scores import set_standing
    from live import hub
    from sweeper_site.urls import urlpatterns

    # Asked once: it reads every score, so it would swell SQLite's page caches as the bots win.
    @cache
    def best_score_id():
        return Score.objects.filter(level=LEVEL).earliest("time_ms").pk

    def change(request):
        """Hide or restore the best score as a moderator does: commit, render and publish."""
        score = Score.objects.get(pk=best_score_id())
        started = time.monotonic()
        is_hidden = score.standing == Standing.HIDDEN
        set_standing(score, Standing.COUNTED if is_hidden else Standing.HIDDEN)
        return JsonResponse({"started": started})

    async def bare(request):
        """The baseline: text of the same size, sent to the same sockets in one plain loop."""
        watched = hub.start().topics[TOPIC, "en"]
        event, sends = watched.latest, list(watched.viewers)
        started = time.monotonic()
        for send in sends:
            await send(event)
        return JsonResponse({"started": started})

    def blocks(request):
        return JsonResponse({"blocks": sys.getallocatedblocks()})

    urlpatterns += [path(f"bench/{view.__name__}", view) for view in (change, bare, blocks)]


if __name__ == "__main__":
    from tests.stack.extended import serve_with

    serve_with(add_triggers)
