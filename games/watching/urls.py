from django.urls import path

from games.watching import views

app_name = "watching"
urlpatterns = [
    path("watch/", views.index, name="index"),
    path("watch/switch/", views.set_switch, name="switch"),
    path("players/<path:name>/watch/", views.watch, name="watch"),
]
