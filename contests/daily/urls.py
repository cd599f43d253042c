from django.urls import path

from contests.daily import views

app_name = "daily"
urlpatterns = [
    path("", views.today, name="today"),
    path("start/", views.start, name="start"),
    path("<str:named_day>/", views.day, name="day"),
    path("<str:named_day>/mine/", views.own_day, name="own_day"),
    path("<str:named_day>/practice/", views.practise, name="practise"),
]
