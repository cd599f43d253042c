"""Unicode's Technical Standard 39: the letters and mixes of scripts that can disguise a name.

Tables are loaded on first use, because that would slow every command's start.
"""

import re
import unicodedata
from functools import cache, lru_cache
from importlib import resources

from accounts import pasted

# Japanese, Korean and Chinese each count as one script.
_CJK = ({"HAN", "HIRAGANA", "KATAKANA"}, {"HAN", "HANGUL"}, {"HAN", "BOPOMOFO"})


def is_in_everyday_use(character: str) -> bool:
    """The standard's identifier profile: no small capitals, phonetic signs or historic scripts."""
    return bool(_identifier_characters().fullmatch(character))


def is_cjk(text: str) -> bool:
    scripts = _scripts(text)
    return bool(scripts) and any(scripts <= language for language in _CJK)


def mixes_scripts(text: str) -> bool:
    """Beyond the standard's "highly restrictive" level, which lets Latin stand beside CJK."""
    scripts = _scripts(text)
    return len(scripts) > 1 and not any(scripts <= {"LATIN", *language} for language in _CJK)


def skeleton(text: str) -> str:
    """One stand-in for all that look alike."""
    return unicodedata.normalize("NFD", "".join(map(_stand_in, unicodedata.normalize("NFD", text))))


@cache
def _identifier_characters() -> re.Pattern[str]:
    # PyICU, which knows the profile, has no wheels for most of the systems that we run on.
    table = resources.files("accounts").joinpath("identifier_characters.txt").read_text("utf-8")
    runs = (run.split("..") for run in re.sub("#.*", "", table).split())
    ranges = ("-".join(f"\\U{int(end, 16):08x}" for end in run) for run in runs)
    return re.compile(f"[{''.join(ranges)}]")


def _scripts(text: str) -> set[str]:
    from confusable_homoglyphs.categories import unique_aliases

    return set(unique_aliases(text)) - {"COMMON", "INHERITED"}


@lru_cache(maxsize=4096)
def _stand_in(character: str) -> str:
    from confusable_homoglyphs.confusables import confusables_data

    if character == "ӏ":
        # Unicode pairs this Cyrillic letter with i, but fonts draw it as l.
        return "l"
    # The table lists Unicode's pairs both ways, and wraps right-to-left letters in marks.
    listed = character if character in confusables_data else f"\u200e{character}\u200e"
    alike = [each["c"] for each in confusables_data.get(listed, ())]
    if len(alike) != 1:
        return character
    other = pasted.visible(alike[0])
    is_its_target = len(other) > 1 or len(confusables_data[alike[0]]) > 1
    return other if is_its_target else min(character, other)
