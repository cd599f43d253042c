"""The translations in locale/. They are compiled in memory at each start, so there is no compiled
file to go stale, and a host needs no gettext."""

from gettext import GNUTranslations
from io import BytesIO
from pathlib import Path

import polib
from django.conf import settings
from django.utils.translation import gettext_noop, to_locale, trans_real

FOLDER = Path(__file__).with_name("locale")

# The admin shows these, and Django's own catalogues lack them in some of our languages.
gettext_noop("Model name")
gettext_noop("Add link")
gettext_noop("Change or view list link")


def languages() -> list[str]:
    """Those that have a catalogue: all but the one that the messages are written in."""
    return [code for code, _name in settings.LANGUAGES if code != settings.LANGUAGE_CODE]


def path(language: str) -> Path:
    return FOLDER / to_locale(language) / "LC_MESSAGES" / "django.po"


def read(language: str) -> polib.POFile:
    """A language that has no file yet has an empty catalogue."""
    source = path(language)
    return polib.pofile(source.read_text("utf-8") if source.exists() else "", wrapwidth=0)


def install(language: str, catalogue: polib.POFile) -> None:
    """Put a catalogue before Django's and allauth's own."""
    trans_real.translation(language).merge(GNUTranslations(BytesIO(catalogue.to_binary())))
