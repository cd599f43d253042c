from django.urls import path

from contests.tournaments import index_views, views

app_name = "tournaments"
urlpatterns = [
    path("", index_views.index, name="index"),
    path("new/", index_views.create, name="new"),
    path("<str:code>/", views.tournament, name="tournament"),
    path("<str:code>/join/", views.join, name="join"),
    path("<str:code>/leave/", views.leave, name="leave"),
    path("<str:code>/call-off/", views.call_off, name="call_off"),
    path("<str:code>/screen/", views.screen, name="screen"),
    path("<str:code>/results.xlsx", views.results, {"suffix": "xlsx"}, name="results"),
    path("<str:code>/results.csv", views.results, {"suffix": "csv"}, name="results_csv"),
    path("<str:code>/calendar.ics", views.calendar, name="calendar"),
]
