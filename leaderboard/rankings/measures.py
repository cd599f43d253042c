"""What wins are ranked by."""

from django.db.models import TextChoices
from django.utils.translation import gettext_lazy as _

# On a smaller board, one lucky chord outweighs all the planning. Only Easy deals such boards.
LEAST_BBBV_FOR_EFFICIENCY = 15
# More than any ranked board's 3BV squared, so that rounding never makes two ratios equal.
_SCALE = 1_000_000


class Measure(TextChoices):
    TIME = "time", _("Time")
    RATE = "rate", _("3BV/s")
    EFFICIENCY = "efficiency", _("Efficiency")

    def sort_key(self, time_ms: int, bbbv: int, clicks: int) -> int | None:
        """Least is best: the time, or the time or clicks for each 3BV. None is not ranked."""
        if self is Measure.TIME:
            return time_ms
        if self is Measure.RATE:
            return time_ms * _SCALE // bbbv if time_ms and bbbv else None
        return clicks * _SCALE // bbbv if clicks and bbbv >= LEAST_BBBV_FOR_EFFICIENCY else None
