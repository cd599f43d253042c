from django.urls import path

from contests.views import challenges, daily, ghosts, race_buttons, races

app_name = "contests"
urlpatterns = [
    path("daily/", daily.today, name="daily"),
    path("daily/start/", daily.start, name="start_daily"),
    path("daily/<str:named_day>/", daily.day, name="day"),
    path("daily/<str:named_day>/mine/", daily.own_day, name="own_day"),
    path("daily/<str:named_day>/practice/", daily.practise, name="practise_day"),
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
    path("games/<slug:public_id>/challenge/", challenges.challenge, name="challenge"),
    path("games/<slug:public_id>/challenge/start/", challenges.start, name="start_challenge"),
    path("games/<slug:public_id>/comparison/", challenges.comparison, name="comparison"),
    path("games/<slug:public_id>/share/", challenges.share, name="share"),
    path("games/<slug:public_id>/ghost/", ghosts.timeline, name="timeline"),
    path("play/pace/", ghosts.pace, name="pace"),
]
