from django.urls import include, path

app_name = "leaderboard"
urlpatterns = [
    path("", include("leaderboard.rankings.urls")),
    path("", include("leaderboard.profiles.urls")),
    path("", include("leaderboard.ratings.urls")),
    path("", include("leaderboard.results.urls")),
    path("", include("leaderboard.tv.urls")),
]
