"""What ties a player to the provider. Nothing here loads the provider's libraries."""

from typing import Any

from allauth.socialaccount.models import SocialAccount
from django.conf import settings
from django.db.models import QuerySet

from accounts.models import Player


def provider_name() -> str:
    """Empty on a site without single sign-on."""
    return settings.SWEEPER_OIDC["name"] if settings.SWEEPER_OIDC else ""


def of(player: Player) -> QuerySet[Any]:
    links: QuerySet[Any] = SocialAccount.objects.filter(user=player)
    return links


def exported(player: Player) -> list[dict[str, Any]]:
    return [
        link.extra_data | {"linked_at": link.date_joined, "last_used_at": link.last_login}
        for link in of(player)
    ]
