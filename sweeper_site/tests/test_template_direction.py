"""Templates point the same way as imports: a lower app's page never names a higher app."""

import re

from django.conf import settings

TEMPLATES = settings.BASE_DIR / "templates"
# Lowest first: the folders of each layer, and how the addresses of its pages start.
LAYERS = [
    (["account", "accounts", "allauth", "live"], []),
    (["games", "analysis", "lessons"], []),
    (["leaderboard", "moderation"], ["leaderboard", "players"]),
    (["contests"], ["daily", "races"]),
]


def names_of_higher_apps(text, layer):
    apps = "|".join(name for folders, _ in LAYERS[layer + 1 :] for name in folders)
    pages = "|".join(start for _, starts in LAYERS[layer + 1 :] for start in starts)
    return re.findall(rf"""{{% load [^%]*\b(?:{apps})\b|["'](?:{apps})[:/]|"/(?:{pages})/""", text)


def test_no_template_names_a_higher_app():
    files = dict.fromkeys(TEMPLATES.glob("*.html"), 0)
    for layer, (folders, _) in enumerate(LAYERS[:-1]):
        files |= {file: layer for name in folders for file in (TEMPLATES / name).rglob("*.*")}
    found = {file: names_of_higher_apps(file.read_text(), layer) for file, layer in files.items()}
    assert TEMPLATES / "games/play.html" in found
    assert {file: names for file, names in found.items() if names} == {}


def test_tags_addresses_and_static_files_are_all_noticed():
    text = """{% load i18n leaderboard %}{% url 'contests:daily' %}
        {% static 'leaderboard/ranking.css' %}<a href="/races/">{% url 'games:play' %}"""
    assert len(names_of_higher_apps(text, layer=1)) == 4
