from allauth.account.urls import urlpatterns as allauth_routes
from django.urls import include, path

from accounts import addresses, deletion, export_download, guest_question, languages, views
from accounts.preferences import save_preferences

# The rest of allauth's routes are replaced below, or serve features that are switched off.
FROM_ALLAUTH = {
    "account_logout",
    "account_inactive",
    "account_confirm_email",
    "account_change_password",
    "account_reauthenticate",
    "account_reset_password_from_key",
    "account_reset_password_from_key_done",
}

urlpatterns = [
    path("", views.sign_in, name="landing"),
    path("account/", views.account, name="account"),
    path("account/guest/", guest_question.ask, name="guest_question"),
    path("accounts/forget-guest/", guest_question.forget, name="forget_guest"),
    path("account/export/", export_download.download, name="export"),
    path("account/delete/", deletion.delete_account, name="delete_account"),
    path("accounts/login/", views.sign_in, name="account_login"),
    path("accounts/signup/", views.sign_up, name="account_signup"),
    path("accounts/password/reset/", views.reset_password, name="account_reset_password"),
    path(
        "accounts/password/reset/done/", views.reset_link_sent, name="account_reset_password_done"
    ),
    path(
        "accounts/confirm-email/", views.confirmation_sent, name="account_email_verification_sent"
    ),
    path("accounts/name-check/", views.name_check, name="name_check"),
    path("accounts/email/", addresses.change_email, name="account_email"),
    path("accounts/email/<str:key>/", addresses.confirm_new_email, name="confirm_new_email"),
    path("accounts/language/", languages.choose, name="choose_language"),
    path("accounts/preferences/", save_preferences, name="preferences"),
    path("accounts/password/set/", views.set_password, name="account_set_password"),
    path("", include("accounts.sso.urls")),
    path("", include("accounts.two_step.urls")),
    path("accounts/", include([route for route in allauth_routes if route.name in FROM_ALLAUTH])),
]
