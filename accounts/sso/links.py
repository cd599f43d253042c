"""What ties a player to the provider. Nothing here loads the provider's libraries."""

from typing import Any

from allauth.socialaccount.models import SocialAccount
from django.conf import settings
from django.db import transaction
from django.db.models import QuerySet

from accounts.models import Player, Status

# allauth signs in only by the rows that have this as their provider.
PROVIDER_ID = "sso"


def provider_name() -> str:
    """Empty on a site without single sign-on."""
    return settings.SWEEPER_OIDC["name"] if settings.SWEEPER_OIDC else ""


def of(player: Player) -> QuerySet[Any]:
    return past_and_present(player).filter(provider=PROVIDER_ID)


def past_and_present(player: Player) -> QuerySet[Any]:
    links: QuerySet[Any] = SocialAccount.objects.filter(user=player)
    return links


@transaction.atomic
def remove(player: Player) -> None:
    """The row stays, so that a later ban still finds the person at the provider."""
    # With the player's id, since a provider and a uid are unique, and another may link and unlink.
    removed = f"unlinked.{player.pk}"
    past_and_present(player).filter(provider=removed, uid__in=of(player).values("uid")).delete()
    of(player).update(provider=removed)


def is_banned(uid: str) -> bool:
    """Whether this person at the provider is, or once was, linked to a banned player."""
    return bool(SocialAccount.objects.filter(uid=uid, user__status=Status.BANNED).exists())


def exported(player: Player) -> list[dict[str, Any]]:
    return [
        link.extra_data
        | {
            "is_linked": link.provider == PROVIDER_ID,
            "linked_at": link.date_joined,
            "last_used_at": link.last_login,
        }
        for link in past_and_present(player).order_by("pk")
    ]
