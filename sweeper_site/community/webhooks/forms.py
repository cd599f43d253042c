from typing import Any
from urllib.parse import urlsplit

from django import forms
from django.conf import settings
from django.core.validators import URLValidator
from django.utils.translation import gettext_lazy as _

from accounts import pasted
from sweeper_site.community.webhooks.models import Format, Topic, Webhook

_FORMAT_OF_HOST = {
    "discord.com": Format.DISCORD,
    "discordapp.com": Format.DISCORD,
    "hooks.slack.com": Format.SLACK,
}


class AddressValidator(URLValidator):
    """A host's name needs no dot, as a neighbouring container's has none."""

    schemes = ["http", "https"]
    regex = r"^https?://[^\s/?#]+([/?#]\S*)?\Z"
    message = _("Give the whole address, starting with https:// or http://.")


class WebhookForm(forms.ModelForm[Webhook]):
    topics = forms.MultipleChoiceField(
        label=_("Events"), choices=Topic.choices, widget=forms.CheckboxSelectMultiple
    )
    language = forms.ChoiceField(label=_("Language"), choices=settings.LANGUAGES)

    class Meta:
        model = Webhook
        fields = ["address", "format", "topics", "language"]

    def clean_address(self) -> str:
        address = pasted.unwrapped(self.cleaned_data["address"])
        AddressValidator()(address)
        if Webhook.objects.filter(address=address).exclude(pk=self.instance.pk).exists():
            raise forms.ValidationError(_("This address has a webhook already."))
        return address

    def clean(self) -> dict[str, Any] | None:
        """A chat refuses signed JSON, which is the format if none is picked."""
        host = urlsplit(self.cleaned_data.get("address", "")).hostname
        if self.cleaned_data.get("format") == Format.JSON and host in _FORMAT_OF_HOST:
            self.cleaned_data["format"] = _FORMAT_OF_HOST[host]
        return super().clean()
