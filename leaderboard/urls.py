from django.urls import path

from leaderboard.views import profiles, rankings, results, tv

app_name = "leaderboard"
urlpatterns = [
    path("leaderboard/", rankings.leaderboard, name="rankings"),
    path("leaderboard/below-top3/", rankings.below_top3, name="below_top3"),
    path("leaderboard/find/", rankings.find, name="find"),
    # For a page that was opened before an upgrade. Links go to the last route of a name.
    path("leaderboard/standings/", rankings.top3_panel, name="top3_panel"),
    path("leaderboard/top3-panel/", rankings.top3_panel, name="top3_panel"),
    path("leaderboard/rank-of/<path:name>/", profiles.rank, name="rank"),
    path("tv/", tv.tv, name="tv"),
    path("games/<slug:public_id>/result/", results.result, name="result"),
    path("players/<path:name>/", profiles.profile, name="profile"),
]
