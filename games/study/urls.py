from django.http import HttpResponse
from django.urls import path

app_name = "study"
urlpatterns = [
    path("games/<slug:public_id>/", lambda request, public_id: HttpResponse(), name="replay"),
    path("games/<slug:public_id>/coach/", lambda request, public_id: HttpResponse(), name="coach"),
    path("play/hint/", lambda request: HttpResponse(), name="hint"),
]
