from django.urls import include, path, re_path

from leaderboard.groups import invitation_views, owner_views, views
from leaderboard.rankings import views as rankings

_of_a_group = [
    path("", views.group, name="group"),
    path("rankings/", views.among_members(rankings.leaderboard), name="rankings"),
    path("rankings/below-top3/", views.among_members(rankings.below_top3), name="below_top3"),
    path("rankings/find/", views.among_members(rankings.find), name="find"),
    path("leave/", views.leave, name="leave"),
    path("manage/", owner_views.manage, name="manage"),
    path("renew/", owner_views.renew, name="renew"),
    path("delete/", owner_views.delete, name="delete"),
    path("members/<int:player_id>/remove/", owner_views.remove, name="remove"),
    path(
        "members/<int:player_id>/owner/",
        owner_views.set_role,
        {"is_owner": True},
        name="make_owner",
    ),
    path(
        "members/<int:player_id>/member/",
        owner_views.set_role,
        {"is_owner": False},
        name="end_ownership",
    ),
]

app_name = "groups"
urlpatterns = [
    path("", views.index, name="index"),
    # Whatever follows is passed over, such as the full stop of the sentence that held the link.
    re_path(r"^join/(?P<invitation>[0-9A-Za-z]+)", invitation_views.join, name="join"),
    path("<slug:code>/", include(_of_a_group)),
]
