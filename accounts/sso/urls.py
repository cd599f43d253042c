from django.urls import path

from accounts.sso import views

urlpatterns = [
    path("accounts/sso/", views.start, name="sso_start"),
    path("accounts/sso/callback/", views.callback, name="sso_callback"),
    path("accounts/sso/name/", views.newcomer, name="socialaccount_signup"),
    path("accounts/sso/confirm/", views.confirm, name="sso_confirm"),
    path("account/sso/", views.link, name="sso_link"),
    path("account/sso/unlink/", views.unlink, name="sso_unlink"),
]
