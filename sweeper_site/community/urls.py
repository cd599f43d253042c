from django.urls import path

from sweeper_site.community import views

app_name = "community"
urlpatterns = [
    path("pages/<str:slug>/", views.page, name="page"),
    path("logo", views.logo, name="logo"),
    path("announcement/dismiss/", views.dismiss, name="dismiss"),
]
