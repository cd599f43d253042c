from allauth.mfa.adapter import DefaultMFAAdapter
from django.utils.translation import gettext_lazy as _

from accounts import invitations, site_name
from accounts.models import Player


class TwoStepAdapter(DefaultMFAAdapter):  # type: ignore[misc]
    error_messages = DefaultMFAAdapter.error_messages | {
        "incorrect_code": _(
            "That code is wrong, or used already. Try the next one, and check your phone’s clock."
        )
    }

    def get_totp_label(self, user: Player) -> str:
        return user.username

    def get_totp_issuer(self) -> str:
        return site_name.get()

    def build_totp_svg(self, url: str) -> str:
        return invitations.qr_svg(url)
