from django import template

from games.analysis.wording import percent
from games.render.times import plain_seconds, seconds

register = template.Library()
register.filter(percent)
register.filter(plain_seconds)
register.filter(seconds)
