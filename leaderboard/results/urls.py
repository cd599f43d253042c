from django.urls import path

from leaderboard.results import views

urlpatterns = [
    path("games/<slug:public_id>/result/", views.result, name="result"),
]
