"""On a members-only site that has guests, these addresses are open to anyone with the code."""

from django.urls import path

from contests.parties import button_views, returning_views, screen_views, views, winning_game

app_name = "party"
urlpatterns = [
    path("", views.enter_code, name="enter_code"),
    path("new/", button_views.create, name="new"),
    path("winners/<str:key>/", winning_game.moves, name="winning_moves"),
    path("<str:code>/", views.party, name="party"),
    path("<str:code>/screen/", screen_views.screen, name="screen"),
    path("<str:code>/results.xlsx", screen_views.results, {"suffix": "xlsx"}, name="results"),
    path("<str:code>/results.csv", screen_views.results, {"suffix": "csv"}, name="results_csv"),
    path("<str:code>/host/", screen_views.claim, name="claim"),
    path("<str:code>/return/", returning_views.take_back, name="take_back"),
    path("<str:code>/return/<int:member_id>/", returning_views.give_back, name="give_back"),
    path("<str:code>/options/", button_views.configure, name="configure"),
    path("<str:code>/start/", button_views.start, name="start"),
    path("<str:code>/end-round/", button_views.end_round, name="end_round"),
    path("<str:code>/add-round/", button_views.add_round, name="add_round"),
    path("<str:code>/finish/", button_views.finish, name="finish"),
    path("<str:code>/lock/", button_views.lock, name="lock"),
    path("<str:code>/rename/", button_views.rename, name="rename"),
    path("<str:code>/remove/", button_views.remove, name="remove"),
]
