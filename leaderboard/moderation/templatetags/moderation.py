from django import template

from leaderboard.moderation.queue import queue_size

register = template.Library()
register.simple_tag(queue_size)
