from django.urls import path

from games.analysis import retry, views

app_name = "analysis"
urlpatterns = [
    path("games/<slug:public_id>/odds/<int:move>/", views.odds, name="odds"),
    path("games/<slug:public_id>/guesses/<int:move>/", views.guesses_after, name="guesses"),
    path("games/<slug:public_id>/coach/", views.coach, name="coach"),
    path("games/<slug:public_id>/retry/", retry.retry, name="retry"),
    path("games/<slug:public_id>/why/<int:move>/", views.why, name="why"),
    path("games/<slug:public_id>/pauses/", views.longest_pauses, name="pauses"),
    path("games/<slug:public_id>/waiting/<int:move>/", views.waiting, name="waiting"),
    path("play/hint/", views.hint, name="hint"),
]
