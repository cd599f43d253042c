from datetime import UTC, datetime, time, timedelta

from django import template
from django.urls import reverse
from django.utils import timezone
from django.utils.html import format_html
from django.utils.safestring import SafeString
from django.utils.timesince import timeuntil
from django.utils.translation import gettext as _

from leaderboard.rankings import Period

register = template.Library()


@register.simple_tag
def time_left(period: str) -> str:
    """A sentence on when today or this week ends. All time has none."""
    now, period = timezone.now(), Period(period)
    if period is Period.ALL:
        return ""
    length = timedelta(days=1 if period is Period.TODAY else 7)
    end = datetime.combine(period.start(now), time(), UTC) + length
    # Its last seconds would read "0 minutes".
    left = {"duration": timeuntil(max(end, now + timedelta(minutes=1)), now)}
    if period is Period.TODAY:
        # Translators: The duration is such as "5 hours, 3 minutes".
        return _("Time left today: %(duration)s.") % left
    return _("Time left this week: %(duration)s.") % left


@register.filter
def player_link(name: str) -> SafeString:
    """For a name inside a translated sentence."""
    address = reverse("leaderboard:profile", args=[name])
    return format_html('<a translate="no" href="{}"><bdi>{}</bdi></a>', address, name)
