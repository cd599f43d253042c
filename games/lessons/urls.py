from django.urls import path

from games.lessons import views

app_name = "lessons"
urlpatterns = [
    path("learn/", views.index, name="index"),
    path("learn/examine/", views.examine, name="examine"),
    path("learn/<slug:slug>/", views.lesson, name="lesson"),
    path("learn/<slug:slug>/start/", views.start, name="start"),
    path("learn/<slug:slug>/board/", views.board, name="board"),
    path("learn/<slug:slug>/review/", views.review, name="review"),
]
