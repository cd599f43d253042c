"""Walks every route in the pseudo-language, and looks for words that were never translated."""

import re
from html.parser import HTMLParser

import pytest
from django.contrib import admin
from django.urls import reverse

from accounts.models import Player
from games.models import Game
from sweeper_site.tests.access_rules import example_arguments
from sweeper_site.tests.test_access import ROUTES, address, ask
from tests import pseudo_language
from tests.cast import make_guest
from tests.hosting import sample_site

SAME_IN_EVERY_LANGUAGE = [
    r"Sweeper|3BV|RAWVF|UTC|CSV|ms",
    r"[0-9a-f]{16}|\S+@\S+|https?://\S+",
    # What the sample site's people have typed, and what its log and its groups have stored.
    r"ada|Bea\.2|root|Trop rapide|Rude|Made by a script|Made a moderator|Easy, 7\.000 s|Moderators",
    r"Anna Müller|AnnaM-\d+|Chess club|Büro 3|Friday Cup",
    r"^Rules|Be kind|cheat|Scripts|Seen twice",
    # Django's: its date format for the pseudo-language's code, and the admin's ticks and crosses.
    r"a de|je|^True$|^False$",
]
ALLOWED = re.compile(rf"\b({'|'.join(SAME_IN_EVERY_LANGUAGE)})\b")
READ_ATTRIBUTES = {"alt", "aria-label", "aria-valuetext", "placeholder", "title"}
VOID = {"br", "hr", "img", "input", "link", "meta", "source", "wbr"}


class Words(HTMLParser):
    """The texts of a page that a person reads or hears, unless they are marked translate="no"."""

    def __init__(self, html):
        super().__init__()
        self.texts, self.skipped = [], []
        self.feed(html)

    def handle_starttag(self, tag, attrs):
        attributes = dict(attrs)
        if not self.skipped:
            for name, value in attrs:
                # Scripts take their sentences from data attributes.
                is_sentence = name.startswith("data-") and re.match(r"[A-Z][a-z]+\b", value or "")
                if name in READ_ATTRIBUTES or is_sentence:
                    self.texts.append(value or "")
        is_skipped = self.skipped or tag == "script" or attributes.get("translate") == "no"
        if is_skipped and tag not in VOID:
            self.skipped.append(tag)

    def handle_endtag(self, tag):
        if self.skipped and tag not in VOID:
            self.skipped.pop()

    def handle_data(self, data):
        if not self.skipped:
            self.texts.append(data)


def untranslated(html):
    texts = (" ".join(text.split()) for text in Words(html).texts)
    return {t for t in texts if re.search("[A-Za-z]{2}", ALLOWED.sub("", t))}


def test_plain_words_are_found_wherever_a_person_meets_them():
    html = f"""<p title="Tip">{pseudo_language.pseudo("Fine, %(name)s")} </p>""" % {"name": "ada"}
    html += '<b translate="no"><i>Zoe</i><br></b><img alt="A mine"><p data-won="You won">Oops</p>'
    assert untranslated(html) == {"Tip", "A mine", "You won", "Oops"}


def test_the_pseudo_language_is_two_fifths_longer():
    entries = [e for e in pseudo_language.catalogue() if e.msgstr and "%" not in e.msgid]
    growth = sum(len(e.msgstr) for e in entries) / sum(len(e.msgid) for e in entries)
    assert 1.35 < growth < 1.45


@pytest.mark.django_db
def test_no_page_has_words_that_bypass_translation():
    sample_site.fill()
    ada, root = (Player.objects.get(username=name) for name in ("ada", "root"))
    game = Game.objects.get(player=ada, score__time_ms=12_345)
    examples = example_arguments(game)
    paths = [address(route, examples) for route in ROUTES.keys() - {"healthz"}]
    asked = [("get", path, who) for path in [*paths, "/nowhere/"] for who in (None, ada, root)]
    asked += [("post", path, ada) for path in paths]
    asked += [("post", path, None) for path in ("/", "/accounts/signup/")]
    asked += [("get", "/try/", make_guest()), ("get", "/admin/", root)]
    asked += [
        ("get", reverse(f"admin:{model._meta.app_label}_{model._meta.model_name}_changelist"), root)
        for model in admin.site._registry
    ]
    asked += [
        ("get", reverse("admin:games_game_change", args=[game.pk]), root),
        ("get", reverse("admin:leaderboard_score_change", args=[game.score.pk]), root),
    ]
    found, pages = {}, 0
    with pseudo_language.offered():
        for method, path, player in asked:
            response = ask(method, path, player, headers={"Accept-Language": pseudo_language.CODE})
            if response.get("Content-Type", "").startswith("text/html") and response.content:
                pages += 1
                found |= dict.fromkeys(untranslated(response.text), path)
    assert pages > len(paths)
    assert not found, "\n".join(f"{path}: {text}" for text, path in found.items())


@pytest.mark.django_db
def test_no_number_in_an_attribute_has_the_readers_decimal_mark():
    sample_site.fill()
    ada = Player.objects.get(username="ada")
    examples = example_arguments(Game.objects.get(player=ada, score__time_ms=12_345))
    paths = [address(route, examples) for route in ROUTES]
    paths += [f"/leaderboard/?{query}" for query in ("by=rate", "by=efficiency", "level=overall")]
    answers = [ask("get", path, ada, headers={"Accept-Language": "de"}) for path in paths]
    pages = "".join(each.text for each in answers if "html" in each.get("Content-Type", ""))
    assert "12,345 s" in pages
    assert not re.findall(r'[\w-]+="-?\d+,\d+%?"', pages)
    assert not re.findall(r"\d\.\d+ (?:s|3BV/s)\b", pages.replace("Easy, 7.000 s", ""))
