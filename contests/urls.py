from django.urls import path

from contests.views import daily, lobby, races

app_name = "contests"
urlpatterns = [
    path("daily/", daily.today, name="daily"),
    path("daily/start/", daily.start, name="start_daily"),
    path("daily/<str:named_day>/", daily.day, name="day"),
    path("daily/<str:named_day>/mine/", daily.own_day, name="own_day"),
    path("races/", races.index, name="races"),
    path("races/new/", lobby.create, name="new_race"),
    path("races/<str:code>/", races.race, name="race"),
    path("races/<str:code>/role/", races.role, name="role"),
    path("races/<str:code>/ready/", lobby.ready, name="ready"),
    path("races/<str:code>/leave/", lobby.leave, name="leave"),
    path("races/<str:code>/remove/", lobby.remove, name="remove"),
    path("races/<str:code>/start/", lobby.start, name="start_race"),
    path("races/<str:code>/rematch/", lobby.rematch, name="rematch"),
]
