from django.urls import path

from games.analysis import advice_views, replay_views

app_name = "analysis"
urlpatterns = [
    path("games/<slug:public_id>/", replay_views.replay, name="replay"),
    path("games/<slug:public_id>/rawvf/", replay_views.download, name="download"),
    path("games/<slug:public_id>/odds/<int:move>/", replay_views.odds, name="odds"),
    path("games/<slug:public_id>/guesses/<int:move>/", replay_views.guesses_after, name="guesses"),
    path("games/<slug:public_id>/coach/", advice_views.coach, name="coach"),
    path("play/hint/", advice_views.hint, name="hint"),
]
