from django.contrib import admin
from django.urls import include, path

from sweeper_site.manifest import manifest
from sweeper_site.operations.health import healthz

urlpatterns = [
    path("", include("accounts.urls")),
    path("", include("games.urls")),
    path("", include("games.replays.urls")),
    path("", include("games.analysis.urls")),
    path("", include("games.lessons.urls")),
    path("", include("games.imports.urls")),
    # Before the profiles, whose names may hold a slash.
    path("", include("games.watching.urls")),
    path("", include("leaderboard.urls")),
    path("", include("leaderboard.moderation.urls")),
    path("", include("leaderboard.classes.urls")),
    path("groups/", include("leaderboard.groups.urls")),
    path("races/", include("contests.races.urls")),
    path("", include("contests.challenges.urls")),
    path("daily/", include("contests.daily.urls")),
    path("coop/", include("contests.coop.urls")),
    path("groups/<str:code>/", include("contests.league.urls")),
    path("party/", include("contests.parties.urls")),
    path("tournaments/", include("contests.tournaments.urls")),
    path("", include("live.urls")),
    path("", include("sweeper_site.api.urls")),
    path("", include("sweeper_site.community.urls")),
    path("admin/", admin.site.urls),
    path("manifest.webmanifest", manifest, name="manifest"),
    path("healthz", healthz, name="healthz"),
]
