from django.http import HttpResponse
from django.urls import path

app_name = "leaderboard"
urlpatterns = [
    path("leaderboard/standings/", lambda request: HttpResponse(), name="standings"),
    path(
        "games/<slug:public_id>/result/", lambda request, public_id: HttpResponse(), name="result"
    ),
]
