from django import template
from django.utils.html import format_html
from django.utils.safestring import mark_safe

from live import topics

register = template.Library()


@register.simple_tag
def live_region(topic: str) -> str:
    """An element that holds the topic's snapshot, and whatever is published on it later."""
    return format_html(
        '<div data-live="{}">{}</div>', topic, mark_safe(topics.snapshot(topic) or "")
    )
