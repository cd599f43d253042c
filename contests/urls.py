from django.urls import path

from contests.views import challenges, daily, ghosts, races

app_name = "contests"
urlpatterns = [
    path("daily/", daily.today, name="daily"),
    path("daily/start/", daily.start, name="start_daily"),
    path("daily/<str:named_day>/", daily.day, name="day"),
    path("daily/<str:named_day>/mine/", daily.own_day, name="own_day"),
    path("daily/<str:named_day>/practice/", daily.practise, name="practise_day"),
    path("races/", races.index, name="races"),
    path("races/new/", races.create, name="new_race"),
    path("races/<str:code>/", races.race, name="race"),
    # For a page that was opened before an upgrade. Links go to the last route of a name.
    path("races/<str:code>/seat/", races.role, name="role"),
    path("races/<str:code>/role/", races.role, name="role"),
    path("races/<str:code>/ready/", races.ready, name="ready"),
    path("races/<str:code>/leave/", races.leave, name="leave"),
    path("races/<str:code>/remove/", races.remove, name="remove"),
    path("races/<str:code>/start/", races.start, name="start_race"),
    path("races/<str:code>/rematch/", races.rematch, name="rematch"),
    path("games/<slug:public_id>/challenge/", challenges.challenge, name="challenge"),
    path("games/<slug:public_id>/challenge/start/", challenges.start, name="start_challenge"),
    path("games/<slug:public_id>/comparison/", challenges.comparison, name="comparison"),
    path("games/<slug:public_id>/share/", challenges.share, name="share"),
    path("games/<slug:public_id>/ghost/", ghosts.timeline, name="timeline"),
    path("play/pace/", ghosts.pace, name="pace"),
]
