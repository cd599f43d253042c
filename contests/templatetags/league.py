from typing import Any

from django.template import Context, Library
from django.utils import timezone

from contests.league import banner, cards, parties

register = Library()
register.simple_tag(parties.played, name="played_parties")
register.simple_tag(cards.league, name="league_of")
register.filter(cards.top_and_own)


@register.simple_tag(takes_context=True)
def daily_of_group(context: Context) -> dict[str, Any]:
    return cards.daily(context["group"], timezone.now())


@register.inclusion_tag("contests/league/under_way.html", takes_context=True)
def parties_under_way(context: Context) -> dict[str, Any]:
    user = context["user"]
    return cards.parties_under_way(context["group"], user, timezone.now()) | {"user": user}


@register.simple_tag(takes_context=True)
def party_call_topic(context: Context) -> str | None:
    """None for a player who is in no group, and on the pages of a party that they are not in."""
    # An error page can be rendered before the request has a user.
    user = getattr(context.get("request"), "user", None)
    if user is None or not user.is_authenticated:
        return None
    if context["request"].path.startswith("/party/") and not context.get("member"):
        return None
    return banner.topic(user.pk) if user.group_memberships.exists() else None
