from django.urls import path

from contests.coop import button_views, views

app_name = "coop"
urlpatterns = [
    path("new/", button_views.create, name="new"),
    path("<str:code>/", views.team, name="team"),
    path("<str:code>/deal/", button_views.deal, name="deal"),
    path("<str:code>/lock/", button_views.lock, name="lock"),
    path("<str:code>/remove/", button_views.remove, name="remove"),
    path("<str:code>/leave/", button_views.leave, name="leave"),
]
