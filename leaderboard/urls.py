from django.urls import include, path

from leaderboard import panel

app_name = "leaderboard"
urlpatterns = [
    path("leaderboard/top3-panel/", panel.top3_panel, name="top3_panel"),
    path("", include("leaderboard.rankings.urls")),
    path("", include("leaderboard.profiles.urls")),
    path("", include("leaderboard.ratings.urls")),
    path("", include("leaderboard.results.urls")),
    path("", include("leaderboard.tv.urls")),
]
