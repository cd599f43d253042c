from django.urls import path

from games.imports import views

app_name = "imports"
urlpatterns = [
    path("import/", views.index, name="index"),
    path("import/delete/", views.delete, name="delete"),
    path("games/<slug:public_id>/sharing/", views.share, name="share"),
]
