"""allauth's views lead to one another by these names."""

from allauth.mfa.recovery_codes import views as codes
from allauth.mfa.totp.views import deactivate_totp
from django.urls import include, path

from accounts.two_step.views import TurnOnView, ask_for_code, index, only_while

_WHILE_ON = [
    ("off/", deactivate_totp, "mfa_deactivate_totp"),
    ("codes/", codes.view_recovery_codes, "mfa_view_recovery_codes"),
    ("codes/new/", codes.generate_recovery_codes, "mfa_generate_recovery_codes"),
    ("codes/download/", codes.download_recovery_codes, "mfa_download_recovery_codes"),
]
_of_an_account = [
    path("", index, name="mfa_index"),
    path("on/", only_while(TurnOnView.as_view(), is_on=False), name="mfa_activate_totp"),
    *(path(route, only_while(view, is_on=True), name=name) for route, view, name in _WHILE_ON),
]

urlpatterns = [
    path("accounts/two-step/", ask_for_code, name="mfa_authenticate"),
    path("account/two-step/", include(_of_an_account)),
]
