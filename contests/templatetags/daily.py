from typing import Any

from django import template
from django.utils import timezone

from accounts.models import Player
from contests.daily import history
from contests.daily.models import day_of

register = template.Library()


@register.inclusion_tag("contests/daily/profile.html")
def past_days(player: Player) -> dict[str, Any]:
    outcomes = history.outcomes_of(player.pk)
    return {
        "streak": history.streak(outcomes, day_of(timezone.now())),
        "rows": history.latest_attempts(player.pk) if outcomes else [],
    }
