"""`{{ moment|local }}`: a date that the browser shows in its own time zone (site/dates.js).

The markup is the same for every viewer, so it may be cached and pushed.
"""

from datetime import UTC, date, datetime

from django.template import Library
from django.utils.formats import date_format
from django.utils.html import format_html
from django.utils.safestring import SafeString
from django.utils.translation import pgettext_lazy

register = Library()

# Django's letters for the parts of a date. The script knows the first five by the same names.
_FORMATS = {
    # Translators: A date's format.
    "full": pgettext_lazy("date format", "j M Y, H:i T"),
    "short": pgettext_lazy("date format", "j M, H:i T"),
    "date": pgettext_lazy("date format", "j M Y"),
    "day": pgettext_lazy("date format", "j M"),
    "clock": pgettext_lazy("date format", "H:i T"),
    "long": pgettext_lazy("date format", "j F Y"),
    "weekday": pgettext_lazy("date format", "l j F"),
    "weekday and year": pgettext_lazy("date format", "l j F Y"),
    "month": pgettext_lazy("date format", "F Y"),
}


@register.filter
def calendar(day: date, style: str) -> str:
    """A day that is the same for everybody, such as a daily board's."""
    return date_format(day, str(_FORMATS[style]))


@register.filter
def local(moment: datetime, style: str = "full") -> SafeString:
    moment = moment.astimezone(UTC)
    return format_html(
        '<time datetime="{}"><local-time data-style="{}">{}</local-time></time>',
        moment.isoformat(timespec="seconds"),
        style,
        calendar(moment, style),
    )
