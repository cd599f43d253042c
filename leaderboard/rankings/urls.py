from django.urls import path

from leaderboard.rankings import views

urlpatterns = [
    path("leaderboard/", views.leaderboard, name="rankings"),
    path("leaderboard/below-top3/", views.below_top3, name="below_top3"),
    path("leaderboard/find/", views.find, name="find"),
]
