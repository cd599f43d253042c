"""What a username or a party's nickname may be, and when two names are the same or look alike."""

import re
import unicodedata
from functools import cache, lru_cache

from django.core.exceptions import ValidationError
from django.utils.translation import gettext_lazy as _

from accounts import pasted

SHORTEST, SHORTEST_CJK, LONGEST = 3, 2, 20
TAKEN = _("That name is taken.")
LOOKS_TAKEN = _("That name looks too much like another player's.")
RESERVED = _("That name is reserved, as it could pass for the site's staff.")
WRONG_LENGTH = _("A name has 3 to 20 characters, or from 2 in Chinese, Japanese or Korean.")

# Japanese, Korean and Chinese each count as one script.
_CJK = ({"HAN", "HIRAGANA", "KATAKANA"}, {"HAN", "HANGUL"}, {"HAN", "BOPOMOFO"})
_LONGEST_READ = 300
# More would pile up over the next line.
_MOST_MARKS_IN_A_ROW = 3
# Those of Latin, Greek and Cyrillic. Other scripts' marks are vowels, which nobody leaves out.
_ACCENTS = re.compile("[\u0300-\u036f]")
_BEFORE_STAFF = "the site sweeper"
_STAFF = (
    "admin administrator administratorin administrador administradora moderator moderatorin"
    " moderador moderadora staff support soporte system sistema official oficial 管理员 版主 官方"
)


def tidy(typed: str) -> str:
    """A name as it is stored, however its accents, spaces or full-width letters were typed."""
    # Normalising takes quadratic time on a long run of accents.
    spaced = " ".join(pasted.visible(typed).split())[:_LONGEST_READ]
    return unicodedata.normalize("NFKC", spaced)


def check_username(name: str) -> None:
    if not SHORTEST_CJK <= len(name) <= LONGEST or (len(name) < SHORTEST and not _is_cjk(name)):
        raise ValidationError(WRONG_LENGTH)
    if not _is_made_of_letters(name, "_-."):
        raise ValidationError(_("Use only letters, digits, “_”, “-” and “.”, with no spaces."))
    _check_spelling(name)


def check_nickname(name: str) -> None:
    """Like a username, but as people are called: "Jo" and "Anna B." will do."""
    if not name:
        raise ValidationError(_("Type a nickname."))
    if len(name) > LONGEST:
        text = _("A nickname has at most %(most)d characters.")
        raise ValidationError(text % {"most": LONGEST})
    if not _is_made_of_letters(name, "_-. '’"):
        raise ValidationError(_("Use only letters, digits, spaces, “_”, “-” and “.”."))
    _check_spelling(name)
    refuse_reserved(name)


def refuse_reserved(name: str) -> None:
    """A superuser may give these names, and whoever has one keeps it."""
    letters = re.sub(r"[\W_]", "", plain(name))
    spellings = (letters, letters.rstrip("0123456789"), _skeleton(letters))
    if any(_staff_names().fullmatch(lookalike_key(each)) for each in spellings):
        raise ValidationError(RESERVED)


def plain(typed: str) -> str:
    """Without case or accents, as people search. A name's `key` starts with this."""
    bare = _ACCENTS.sub("", unicodedata.normalize("NFD", tidy(typed).casefold()))
    return unicodedata.normalize("NFC", bare)


def key(typed: str) -> str:
    """Equal for one name in any case. SQLite folds the case of ASCII only, so this is stored."""
    folded, bare = tidy(tidy(typed).casefold()), plain(typed)
    return bare if bare == folded else f"{bare} {folded}"


def lookalike_key(name: str) -> str:
    """Equal for names that pass for one another in capitals or in small letters."""
    capitals = tidy(name).casefold().upper().replace(" ", "")
    return _skeleton(_skeleton(capitals).casefold()).casefold()


def lookalike_keys(name: str) -> set[str]:
    """Of the names that this one passes for. Greek "ν" is an N as a capital, but typed is a v."""
    return {lookalike_key(name), lookalike_key(_skeleton(name))}


def _is_made_of_letters(name: str, signs: str) -> bool:
    kinds = {unicodedata.category(each) for each in name if each not in signs}
    return pasted.visible(name) == name and all(kind[0] in "LM" or kind == "Nd" for kind in kinds)


def _check_spelling(name: str) -> None:
    if not name[0].isalnum():
        raise ValidationError(_("Start with a letter or a digit."))
    if len(_scripts(name)) > 1 and not _is_cjk(name):
        raise ValidationError(_("Use one alphabet or script for the whole name."))
    kinds = "".join(unicodedata.category(each)[0] for each in name)
    if "M" * (_MOST_MARKS_IN_A_ROW + 1) in kinds:
        raise ValidationError(_("One letter has too many accents."))


def _is_cjk(name: str) -> bool:
    scripts = _scripts(name)
    return bool(scripts) and any(scripts <= language for language in _CJK)


def _scripts(name: str) -> set[str]:
    from confusable_homoglyphs.categories import unique_aliases

    return set(unique_aliases(name)) - {"COMMON", "INHERITED"}


def _skeleton(text: str) -> str:
    """As in Unicode's Technical Standard 39: one stand-in for all that look alike."""
    return unicodedata.normalize("NFD", "".join(map(_stand_in, unicodedata.normalize("NFD", text))))


@lru_cache(maxsize=4096)
def _stand_in(character: str) -> str:
    # Here, because loading its table would slow every command's start.
    from confusable_homoglyphs.confusables import confusables_data

    # The table lists Unicode's pairs both ways, and wraps right-to-left letters in marks.
    listed = character if character in confusables_data else f"\u200e{character}\u200e"
    alike = [each["c"] for each in confusables_data.get(listed, ())]
    if len(alike) != 1:
        return character
    other = pasted.visible(alike[0])
    is_its_target = len(other) > 1 or len(confusables_data[alike[0]]) > 1
    return other if is_its_target else min(character, other)


@cache
def _staff_names() -> re.Pattern[str]:
    def any_of(words: str) -> str:
        return f"({'|'.join(re.escape(lookalike_key(word)) for word in words.split())})"

    site = any_of("sweeper sweeperteam")
    return re.compile(f"{any_of(_BEFORE_STAFF)}*{any_of(_STAFF)}s?|{site}")
