from django.urls import path

from leaderboard.moderation import views

app_name = "moderation"
urlpatterns = [path("games/<slug:public_id>/report/", views.report, name="report")]
