from django.urls import path

from leaderboard.views import profile, rankings, result

app_name = "leaderboard"
urlpatterns = [
    path("leaderboard/", rankings.leaderboard, name="rankings"),
    path("leaderboard/below-top3/", rankings.below_top3, name="below_top3"),
    path("leaderboard/top3-panel/", rankings.top3_panel, name="top3_panel"),
    path("leaderboard/rank-of/<path:name>/", profile.rank, name="rank"),
    path("games/<slug:public_id>/result/", result.result, name="result"),
    path("players/<path:name>/", profile.profile, name="profile"),
]
