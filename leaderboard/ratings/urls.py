from django.urls import path

from leaderboard.groups.views import among_members
from leaderboard.ratings import views

_SITE, _GROUP = "leaderboard/ratings/", "groups/<slug:code>/rankings/ratings/"

urlpatterns = [
    path(_SITE, views.ranking, name="ratings"),
    path(f"{_SITE}rows/", views.rows, name="ratings_rows"),
    path(f"{_SITE}find/", views.find, name="ratings_find"),
    path(_GROUP, among_members(views.ranking), name="group_ratings"),
    path(f"{_GROUP}rows/", among_members(views.rows), name="group_ratings_rows"),
    path(f"{_GROUP}find/", among_members(views.find), name="group_ratings_find"),
]
