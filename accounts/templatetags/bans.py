from django import template
from django.conf import settings

from accounts import banned

register = template.Library()
register.simple_tag(banned.recall, name="banned_player")


@register.simple_tag
def site_contact() -> str:
    return settings.SWEEPER_CONTACT
