"""`{% slot "name" %}`: a place on a page that higher apps fill, unknown to the page.

An app, or a feature's folder in it, fills it with a partial of that name in its `slots.html`, which
gets the page's context.
"""

from collections.abc import Iterator
from contextlib import suppress
from functools import cache
from pkgutil import iter_modules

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
    for folder in dict.fromkeys(_folders()):
        with suppress(TemplateDoesNotExist):
            found.append(Engine.get_default().get_template(f"{folder}/slots.html#{name}"))
    return found


def _folders() -> Iterator[str]:
    for app in apps.get_app_configs():
        own = app.name.replace(".", "/")
        yield from (f"{own}/{each.name}" for each in iter_modules([app.path]) if each.ispkg)
        yield own
