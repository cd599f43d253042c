"""Templates lie and point as the code does: a lower app's page never names a higher app."""

import re
import tomllib
from collections import defaultdict
from pathlib import Path

import pytest
from django.conf import settings
from django.template.backends.django import get_installed_libraries
from django.urls import URLResolver, get_resolver

ROOT = settings.BASE_DIR
TEMPLATES = ROOT / "templates"
CONTRACTS = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["tool"]["importlinter"]
(ORDER,) = (c["layers"] for c in CONTRACTS["contracts"] if c["name"] == "Imports point one way")
# Each app's height. The site's own package is left out: every page uses its styles and tags.
LAYERS = {app: height for height, apps in enumerate(ORDER[:0:-1]) for app in apps.split(" | ")}
# Libraries choose these folders' names. Each belongs to the app that sets its library up.
LIBRARIES = dict.fromkeys(["account", "allauth", "mfa", "socialaccount"], "accounts")
LIBRARIES["admin"] = "leaderboard"
FILES = sorted(path.relative_to(TEMPLATES) for path in TEMPLATES.rglob("*.*"))


def routes(resolver, namespace="", start=""):
    for route in resolver.url_patterns:
        address = start + str(route.pattern)
        if isinstance(route, URLResolver):
            yield from routes(route, route.namespace or namespace, address)
        else:
            yield route.lookup_str.partition(".")[0], namespace, address.partition("/")[0]


def lowest_owners():
    """Patterns for the ways to name an app, each with the lowest layer that has it."""
    owners = defaultdict(set)
    for app, namespace, first_part in routes(get_resolver()):
        if namespace:
            owners[rf"""["']{namespace}:"""].add(app)
        if first_part:
            owners[f'"/{re.escape(first_part)}/'].add(app)
    for name, module in get_installed_libraries().items():
        owners[rf"{{% load [^%]*\b{name}\b"].add(module.partition(".")[0])
    for app in LAYERS:
        for folder in (Path(app), *(ROOT / app).glob("**/static/*")):
            owners[rf"""["']{folder.name}/"""].add(app)
    return {pattern: min(LAYERS.get(app, 0) for app in apps) for pattern, apps in owners.items()}


OWNERS = lowest_owners()


def names_of_higher_apps(text, app):
    if app == "sweeper_site":
        return []
    higher = (pattern for pattern, layer in OWNERS.items() if layer > LAYERS.get(app, 0))
    return [name for pattern in higher for name in re.findall(pattern, text)]


def app_of(file):
    """The layout and the error pages, which have no folder, are under everything."""
    first = file.parts[0]
    return LIBRARIES.get(first, first) if file.parent.name else "accounts"


def test_each_folder_mirrors_an_app_or_one_of_its_features():
    folders = {file.parent for file in FILES if file.parent.name and file.parts[0] not in LIBRARIES}
    features = {folder.parent if folder.name == "email" else folder for folder in folders}
    assert Path("games") in features
    apps = {*LAYERS, "sweeper_site"}
    strays = [f for f in features if f.parts[0] not in apps or not any((ROOT / f).glob("*.py"))]
    assert strays == []


def test_no_template_names_a_higher_app():
    texts = {file: (TEMPLATES / file).read_text("utf-8") for file in FILES}
    found = {file: names_of_higher_apps(text, app_of(file)) for file, text in texts.items()}
    assert Path("games/play.html") in found
    assert {file: names for file, names in found.items() if names} == {}


@pytest.mark.parametrize(
    "text",
    [
        "{% load i18n leaderboard %}",
        "{% url 'leaderboard:rankings' %}",
        "{% url 'party:new' %}",
        "{% static 'leaderboard/ranking.css' %}",
        "{% static 'moderation/admin.css' %}",
        '{% include "contests/challenges/share.html" %}',
        '<a href="/races/">',
        '<a href="/party/">',
    ],
)
def test_tags_addresses_templates_and_static_files_are_all_noticed(text):
    own = """{% url 'games:play' %}<a href="/games/1/">"""
    assert len(names_of_higher_apps(text + own, "games")) == 1
