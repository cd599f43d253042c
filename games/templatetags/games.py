from django import template

from games.analysis.wording import percent
from games.render.times import seconds

register = template.Library()
register.filter(percent)
register.filter(seconds)
