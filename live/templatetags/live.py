from django import template
from django.forms.utils import flatatt
from django.utils.html import format_html
from django.utils.safestring import mark_safe

from live import topics

register = template.Library()


@register.simple_tag
def live_region(topic: str, poll_seconds: int = 0, socketless_seconds: int = 0) -> str:
    """An element that holds the topic's snapshot, and each later one."""
    periods = {"data-poll-seconds": poll_seconds, "data-socketless-seconds": socketless_seconds}
    polls = flatatt({name: seconds for name, seconds in periods.items() if seconds})
    html = mark_safe(topics.snapshot(topic) or "")
    return format_html('<div data-live="{}"{}>{}</div>', topic, polls, html)
