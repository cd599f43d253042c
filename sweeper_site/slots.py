"""`{% slot "name" %}`: a place on a page that higher apps fill, unknown to the page.

An app fills it with a partial of that name in its `slots.html`, which gets the page's context.
"""

from contextlib import suppress
from functools import cache

from django.apps import apps
from django.template import Context, Engine, Library, Template, TemplateDoesNotExist
from django.utils.safestring import SafeString

register = Library()


@register.simple_tag(takes_context=True)
def slot(context: Context, name: str) -> SafeString:
    return SafeString("".join(partial.render(context) for partial in _partials(name)))


@cache
def _partials(name: str) -> list[Template]:
    found = []
    for app in apps.get_app_configs():
        with suppress(TemplateDoesNotExist):
            found.append(Engine.get_default().get_template(f"{app.label}/slots.html#{name}"))
    return found
