from django import template

register = template.Library()


@register.simple_tag(takes_context=True)
def standings(context, level, mode):
    return ""


@register.simple_tag(takes_context=True)
def all_top3(context):
    return ""


@register.simple_tag(takes_context=True)
def moderation_link(context):
    return ""
