from django.urls import path

from leaderboard.profiles import views

urlpatterns = [
    path("players/<path:name>/", views.profile, name="profile"),
    path("leaderboard/rank-of/<path:name>/", views.rank, name="rank"),
]
