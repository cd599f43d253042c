from django import template

from games.render.times import seconds

register = template.Library()
register.filter(seconds)
