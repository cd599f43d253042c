from django import template
from django.utils.html import format_html
from django.utils.safestring import mark_safe

from live import topics

register = template.Library()


@register.simple_tag
def live_region(topic: str, poll_seconds: int | None = None) -> str:
    """An element that holds the topic's snapshot, and whatever is published on it later."""
    poll = format_html(' data-poll-seconds="{}"', poll_seconds) if poll_seconds else ""
    html = mark_safe(topics.snapshot(topic) or "")
    return format_html('<div data-live="{}"{}>{}</div>', topic, poll, html)
