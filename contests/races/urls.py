from django.urls import path

from contests.races import button_views, views

app_name = "races"
urlpatterns = [
    path("", views.index, name="index"),
    path("new/", button_views.create, name="new"),
    path("quick/", button_views.quick_race, name="quick"),
    path("<str:code>/", views.race, name="race"),
    path("<str:code>/role/", views.role, name="role"),
    path("<str:code>/place/", views.place, name="place"),
    path("<str:code>/offer/", views.offer, name="offer"),
    path("<str:code>/step-away/", button_views.step_away, name="step_away"),
    path("<str:code>/give-up/", button_views.give_up, name="give_up"),
    path("<str:code>/ready/", button_views.ready, name="ready"),
    path("<str:code>/leave/", button_views.leave, name="leave"),
    path("<str:code>/remove/", button_views.remove, name="remove"),
    path("<str:code>/show-boards/", button_views.show_boards, name="show_boards"),
    path("<str:code>/start/", button_views.start, name="start"),
    path("<str:code>/rematch/", button_views.rematch, name="rematch"),
]
