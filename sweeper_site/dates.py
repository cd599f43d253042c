"""`{{ moment|local }}`: a date that the browser shows in its own time zone (site/dates.js).

The markup is the same for every viewer, so it may be cached and pushed.
"""

from datetime import UTC, datetime

from django.template import Library
from django.utils.formats import date_format
from django.utils.html import format_html
from django.utils.safestring import SafeString

register = Library()

# What shows without the script, which knows the same names.
_FORMATS = {
    "full": "j M Y, H:i T",
    "short": "j M, H:i T",
    "date": "j M Y",
    "day": "j M",
    "clock": "H:i T",
}


@register.filter
def local(moment: datetime, style: str = "full") -> SafeString:
    moment = moment.astimezone(UTC)
    return format_html(
        '<time datetime="{}"><local-time data-style="{}">{}</local-time></time>',
        moment.isoformat(timespec="seconds"),
        style,
        date_format(moment, _FORMATS[style]),
    )
