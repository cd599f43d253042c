"""A language that only tests speak: every message, with its letters accented and 40% longer.

Whatever a page then shows in plain letters has bypassed translation. Django's and allauth's
messages are included only if all our languages have them.
"""

import contextlib
import re
import sys
import tempfile
from functools import cache
from pathlib import Path
from string import ascii_letters

import polib
from django.conf import settings
from django.test import override_settings
from django.utils.translation import trans_real

from scripts import translations
from tests.stack.servers import find_program

# Django accepts only a language that it knows. The site does not offer this one.
CODE = "eo"
COMMAND = (sys.executable, "-m", "tests.pseudo_language")

_ACCENTS = str.maketrans(ascii_letters, "áƀçďéƒĝĥíĵķĺɱñóþɋŕšţúṽŵẋýžÁƁÇĎÉƑĜĤÍĴĶĹṀÑÓÞɊŔŠŢÚṼŴẊÝŽ")
_KEPT = re.compile(r"(%(?:\(\w+\))?[\d.]*[a-z%]|\{[\w:]*\}|<[^<>]*>|&\w+;)")


def pseudo(text):
    parts = _KEPT.split(text)
    parts[::2] = [re.sub(r"\w+ ?", _stretch, part).translate(_ACCENTS) for part in parts[::2]]
    return "".join(parts)


def _stretch(match):
    """Its share of the 40% counts the space after a word."""
    word = match[0].rstrip()
    more = "" if word.isdigit() else word.lower()[: round(len(match[0]) * 0.4)]
    return word + more + match[0][len(word) :]


def _libraries_messages():
    def known(language):
        keys = trans_real.DjangoTranslation(language)._catalog.keys()
        return {key if isinstance(key, str) else key[:1] for key in keys if key}

    for key in set.intersection(*map(known, translations.languages())):
        context, _, text = (key if isinstance(key, str) else key[0]).rpartition("\x04")
        plural = "" if isinstance(key, str) else text
        yield polib.POEntry(msgctxt=context or None, msgid=text, msgid_plural=plural)


@cache
def catalogue():
    find_program("xgettext")
    messages = {translations.key(e): e for e in [*_libraries_messages(), *translations.extract()]}
    made = translations.updated(polib.POFile(), list(messages.values()), CODE)
    for entry in made:
        if entry.msgid_plural:
            entry.msgstr_plural = {0: pseudo(entry.msgid), 1: pseudo(entry.msgid_plural)}
        else:
            entry.msgstr = entry.msgid if entry.msgctxt == "date format" else pseudo(entry.msgid)
    return made


@contextlib.contextmanager
def offered():
    with tempfile.TemporaryDirectory() as folder:
        translations.write(catalogue(), translations.path(CODE, Path(folder)))
        languages = [*settings.LANGUAGES, (CODE, pseudo("Pseudo"))]
        with override_settings(LANGUAGES=languages, LOCALE_PATHS=[folder]):
            yield


if __name__ == "__main__":
    from tests.stack.extended import serve_with

    with contextlib.ExitStack() as serving:
        serve_with(lambda: serving.enter_context(offered()))
