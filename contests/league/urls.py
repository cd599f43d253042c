from django.urls import path

from contests.league import views

app_name = "league"
urlpatterns = [
    path("league/", views.league, name="league"),
    path("parties/", views.parties_under_way, name="parties"),
    path("parties/new/", views.new_party, name="new_party"),
]
