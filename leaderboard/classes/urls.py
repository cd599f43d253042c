from django.urls import path

from leaderboard.classes import class_views, pupil_views, slip_views

app_name = "classes"
urlpatterns = [
    path("groups/<slug:code>/class/", class_views.class_page, name="class"),
    path("groups/<slug:code>/class/results.xlsx", class_views.results, name="results"),
    path(
        "groups/<slug:code>/class/homework/<slug:slug>/remove/",
        class_views.remove_homework,
        name="remove_homework",
    ),
    # The cookie with the keys of slips goes only to these.
    path("pupils/", pupil_views.index, name="pupils"),
    path("pupils/add/<slug:code>/", slip_views.add, name="add"),
    path("pupils/slips/", slip_views.show, name="slips"),
    path("pupils/passwords/", slip_views.passwords, name="passwords"),
    path("pupils/move/", pupil_views.move, name="move"),
    path("pupils/release/", pupil_views.release, name="release"),
    path("pupils/delete/", pupil_views.delete, name="delete"),
    path("pupils/delete-class/", pupil_views.delete_class, name="delete_class"),
]
