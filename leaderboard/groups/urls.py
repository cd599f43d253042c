from django.urls import path

from leaderboard.groups import views

app_name = "groups"
urlpatterns = [
    path("<slug:code>/", views.group, name="group"),
]
