from django.urls import path

from leaderboard import views

app_name = "leaderboard"
urlpatterns = [
    path("leaderboard/", views.leaderboard, name="rankings"),
    path("leaderboard/below-top3/", views.below_top3, name="below_top3"),
    # For a page that was opened before an upgrade. Links go to the last route of a name.
    path("leaderboard/standings/", views.top3_panel, name="top3_panel"),
    path("leaderboard/top3-panel/", views.top3_panel, name="top3_panel"),
    path("leaderboard/rank-of/<path:name>/", views.rank, name="rank"),
    path("games/<slug:public_id>/result/", views.result, name="result"),
    path("players/<path:name>/", views.profile, name="profile"),
]
