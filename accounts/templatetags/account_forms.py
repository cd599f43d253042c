from django import template
from django.forms import BoundField

from accounts.passwords import RULES, Rule

register = template.Library()


@register.simple_tag
def password_rules() -> list[Rule]:
    return RULES


@register.filter
def control(field: BoundField) -> str:
    # allauth repeats each label as a placeholder, which makes an empty field look filled.
    return field.as_widget(attrs={"placeholder": False})
