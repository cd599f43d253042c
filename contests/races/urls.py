from django.urls import path

from contests.races import button_views, views

app_name = "contests"
urlpatterns = [
    path("races/", views.index, name="races"),
    path("races/new/", button_views.create, name="new_race"),
    path("races/quick/", button_views.quick_race, name="quick_race"),
    path("races/<str:code>/", views.race, name="race"),
    path("races/<str:code>/role/", views.role, name="role"),
    path("races/<str:code>/place/", views.place, name="place"),
    path("races/<str:code>/offer/", views.offer, name="offer"),
    path("races/<str:code>/recording/", button_views.race_recording, name="race_recording"),
    path("races/<str:code>/restore/", button_views.restore, name="restore"),
    path("races/<str:code>/give-up/", button_views.give_up, name="give_up"),
    path("races/<str:code>/ready/", button_views.ready, name="ready"),
    path("races/<str:code>/leave/", button_views.leave, name="leave"),
    path("races/<str:code>/remove/", button_views.remove, name="remove"),
    path("races/<str:code>/start/", button_views.start, name="start_race"),
    path("races/<str:code>/rematch/", button_views.rematch, name="rematch"),
]
