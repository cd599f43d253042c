from django.urls import path

from contests.challenges import ghost_views, views

app_name = "challenges"
urlpatterns = [
    path("games/<slug:public_id>/challenge/", views.challenge, name="challenge"),
    path("games/<slug:public_id>/challenge/start/", views.start, name="start"),
    path("games/<slug:public_id>/comparison/", views.comparison, name="comparison"),
    path("games/<slug:public_id>/share/", views.share, name="share"),
    path("games/<slug:public_id>/ghost/", ghost_views.timeline, name="timeline"),
    path("play/pace/", ghost_views.pace, name="pace"),
]
