from django.urls import path

from games.replays import views

app_name = "replays"
urlpatterns = [
    path("games/<slug:public_id>/", views.replay, name="replay"),
    path("games/<slug:public_id>/moves/", views.moves, name="moves"),
    path("games/<slug:public_id>/rawvf/", views.download, name="download"),
]
