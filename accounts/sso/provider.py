"""allauth's OpenID Connect. Import it late: a site without a provider has no use for Requests."""

from hashlib import sha256
from typing import Any, cast

from allauth.socialaccount.models import SocialApp
from allauth.socialaccount.providers.base import ProviderException
from allauth.socialaccount.providers.oauth2.views import OAuth2CallbackView
from allauth.socialaccount.providers.openid_connect.provider import OpenIDConnectProvider
from allauth.socialaccount.providers.openid_connect.views import OpenIDConnectOAuth2Adapter
from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.urls import reverse

from accounts.sso import links

_ENDPOINTS = {"authorization_endpoint", "token_endpoint", "userinfo_endpoint", "issuer", "jwks_uri"}


class Protocol(OpenIDConnectOAuth2Adapter):  # type: ignore[misc]
    @property
    def openid_config(self) -> dict[str, Any]:
        described: dict[str, Any] = super().openid_config
        if missing := _ENDPOINTS.difference(described):
            raise ProviderException(f"Its description lacks {', '.join(sorted(missing))}.")
        return described

    def get_callback_url(self, request: HttpRequest, app: SocialApp) -> str:
        return request.build_absolute_uri(reverse("sso_callback"))


class Provider(OpenIDConnectProvider):  # type: ignore[misc]
    oauth2_adapter_class = Protocol

    def __init__(self, request: HttpRequest) -> None:
        fields = cast(dict[str, Any], settings.SWEEPER_OIDC)
        app = SocialApp(provider=self.id, provider_id=links.PROVIDER_ID, **fields)
        super().__init__(request, app=app)

    def extract_extra_data(self, data: dict[str, Any]) -> dict[str, str]:
        """allauth would store all that the provider tells, such as a real name."""
        if "sub" not in (token := data.get("id_token", {})):
            raise ProviderException("It sent no ID token that names a person.")
        return {"issuer": token["iss"], "subject": token["sub"]}

    def extract_uid(self, data: dict[str, Any]) -> str:
        """With the issuer, since the host's next provider may give the same ids to other people."""
        return sha256(
            "{issuer} {subject}".format(**self.extract_extra_data(data)).encode()
        ).hexdigest()

    def take_answer(self) -> HttpResponse:
        view = OAuth2CallbackView.adapter_view(self.get_oauth2_adapter(self.request))
        return view(self.request)  # type: ignore[no-any-return]
