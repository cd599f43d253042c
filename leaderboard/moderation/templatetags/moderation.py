from django import template

from leaderboard.moderation import reading
from leaderboard.moderation.queue import queue_size

register = template.Library()
register.simple_tag(queue_size)
register.simple_tag(reading.unread, name="unread_notices")
register.filter("translated_reason", reading.translated)
