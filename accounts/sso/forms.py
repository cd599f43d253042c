from allauth.socialaccount.forms import SignupForm
from django.db import transaction
from django.http import HttpRequest

from accounts.forms import NewAccountRules
from accounts.models import Player, stored_address


class NewcomerForm(NewAccountRules, SignupForm):  # type: ignore[misc]
    @transaction.atomic
    def save(self, request: HttpRequest) -> Player:
        """An account has one address. allauth would add the provider's to the typed one."""
        typed, offered = self.cleaned_data["email"], self.sociallogin.email_addresses
        for address in offered:
            address.email = stored_address(address.email)
        self.sociallogin.email_addresses = [each for each in offered if each.email == typed]
        return super().save(request)  # type: ignore[no-any-return]
