from django.urls import path

from contests.views import race_buttons, races

app_name = "contests"
urlpatterns = [
    path("races/", races.index, name="races"),
    path("races/new/", race_buttons.create, name="new_race"),
    path("races/quick/", race_buttons.quick_race, name="quick_race"),
    path("races/<str:code>/", races.race, name="race"),
    # For a page that was opened before an upgrade. Links go to the last route of a name.
    path("races/<str:code>/seat/", races.role, name="role"),
    path("races/<str:code>/role/", races.role, name="role"),
    path("races/<str:code>/place/", races.place, name="place"),
    path("races/<str:code>/offer/", races.offer, name="offer"),
    path("races/<str:code>/recording/", race_buttons.race_recording, name="race_recording"),
    path("races/<str:code>/restore/", race_buttons.restore, name="restore"),
    path("races/<str:code>/give-up/", race_buttons.give_up, name="give_up"),
    path("races/<str:code>/ready/", race_buttons.ready, name="ready"),
    path("races/<str:code>/leave/", race_buttons.leave, name="leave"),
    path("races/<str:code>/remove/", race_buttons.remove, name="remove"),
    path("races/<str:code>/start/", race_buttons.start, name="start_race"),
    path("races/<str:code>/rematch/", race_buttons.rematch, name="rematch"),
]
