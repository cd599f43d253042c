from allauth.account.views import LoginView
from django.urls import include, path

from accounts.preferences import save_preferences

urlpatterns = [
    path("accounts/preferences/", save_preferences, name="preferences"),
    path("", LoginView.as_view(), name="landing"),
    path("accounts/", include("allauth.urls")),
]
