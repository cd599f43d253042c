"""How a spreadsheet reads a CSV file. That goes by its computer's region, not by its language."""

import re
from contextlib import suppress
from typing import NamedTuple

from babel import Locale, UnknownLocaleError
from babel.numbers import get_decimal_symbol
from django.http import HttpRequest
from django.utils.formats import get_format

# A language, perhaps a script, and perhaps a region, as in "es-MX" or "zh-Hant-TW".
_TAG = re.compile(r"(?:^|,)\s*([a-z]{2,3})\b(?:-[a-z]{4})?(?:-([a-z]{2}|[0-9]{3})\b)?", re.I | re.A)
# They write a decimal point, and still expect semicolons.
_SEMICOLON_REGIONS = ("CH", "LI")


class Separators(NamedTuple):
    cell: str
    decimal: str


def of(request: HttpRequest) -> Separators:
    language, region = _browsers_locale(request)
    decimal = _decimal_mark(language, region)
    return Separators(";" if decimal == "," or region in _SEMICOLON_REGIONS else ",", decimal)


def _browsers_locale(request: HttpRequest) -> tuple[str, str]:
    """A later language's region says nothing: most browsers end their list with en-US."""
    tags = _TAG.findall(request.headers.get("Accept-Language", ""))
    first = tags[0][0].lower() if tags else ""
    regions = (region for language, region in tags if region and language.lower() == first)
    return first, next(regions, "").upper()


def _decimal_mark(language: str, region: str) -> str:
    # "und" stands for the region's main language.
    for name in (f"{language}_{region}", f"und_{region}", language):
        with suppress(UnknownLocaleError, ValueError):
            return get_decimal_symbol(Locale.parse(name))
    return str(get_format("DECIMAL_SEPARATOR"))
