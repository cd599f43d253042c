from django.urls import path

from leaderboard.tv import views

urlpatterns = [
    path("tv/", views.tv, name="tv"),
]
