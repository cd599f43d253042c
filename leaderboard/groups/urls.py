from django.urls import path

from leaderboard.groups import views
from leaderboard.rankings import views as rankings

app_name = "groups"
urlpatterns = [
    path("<slug:code>/", views.group, name="group"),
    path("<slug:code>/rankings/", views.among_members(rankings.leaderboard), name="rankings"),
    path(
        "<slug:code>/rankings/below-top3/",
        views.among_members(rankings.below_top3),
        name="below_top3",
    ),
    path("<slug:code>/rankings/find/", views.among_members(rankings.find), name="find"),
]
