from django.urls import path

from games import views
from games.play import by_post

app_name = "games"
urlpatterns = [
    path("play/", views.play, name="play"),
    path("try/", views.try_it, name="try"),
    path("play/choice/", views.choose, name="choose"),
    path("play/keep-own-game/", views.keep_own_game, name="keep_own_game"),
    path("play/steps/", by_post.steps, name="steps"),
]
