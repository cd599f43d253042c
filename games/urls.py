from django.urls import path

from games import views

app_name = "games"
urlpatterns = [
    path("play/", views.play, name="play"),
    path("play/choice/", views.choose, name="choose"),
    path("play/steps/", views.steps, name="steps"),
]
