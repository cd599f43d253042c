from datetime import UTC, datetime, time, timedelta

from django.utils import timezone
from django.utils.timesince import timeuntil
from django.utils.translation import gettext as _

from leaderboard.rankings.ranking import Period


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
