"""The provider of single sign-on."""

from typing import Any

from sweeper_site.configuration import variables
from sweeper_site.configuration.variables import SetUpError

_NEEDED = ("SWEEPER_OIDC_URL", "SWEEPER_OIDC_CLIENT_ID", "SWEEPER_OIDC_CLIENT_SECRET")
_EXAMPLE = "https://id.example.org/realms/school"


def provider() -> dict[str, Any] | None:
    """The fields of allauth's SocialApp."""
    url = variables.url("SWEEPER_OIDC_URL", ["http", "https"], _EXAMPLE)
    name = variables.text("SWEEPER_OIDC_NAME")
    missing = [each for each in _NEEDED if not variables.text(each)]
    if len(missing) == len(_NEEDED):
        return None
    if missing or url is None:
        raise SetUpError(f"Single sign-on needs three settings: set {' and '.join(missing)} too.")
    # allauth relies on TLS, not on the token's signature, to know who answers.
    if url.scheme == "http" and url.hostname not in ("127.0.0.1", "localhost", "::1"):
        raise SetUpError(f"SWEEPER_OIDC_URL must start with https://, such as {_EXAMPLE}")
    return {
        "name": name or url.hostname,
        "client_id": variables.text("SWEEPER_OIDC_CLIENT_ID"),
        "secret": variables.text("SWEEPER_OIDC_CLIENT_SECRET"),
        "settings": {"server_url": url.geturl().rstrip("/"), "oauth_pkce_enabled": True},
    }
