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
# It takes the place of the letter's own.
_HIDDEN_DOT = re.compile("(?<=[ijl])\u0307")
_STAFF = (
    "admin administrator administratorin administrador administradora moderator moderatorin"
    " moderador moderadora staff support soporte system sistema official oficial sweeper"
    " 管理员 管理員 版主 官方 客服"
)
# Harmless alone, but they do not make one of those words somebody's own name.
_BESIDE_STAFF = "the site team equipo mod 系统 网站"


def tidy(typed: str) -> str:
    """A name as it is stored, however its accents, spaces or full-width letters were typed."""
    # Normalising takes quadratic time on a long run of accents.
    spaced = " ".join(pasted.visible(typed).split())[:_LONGEST_READ]
    # PostgreSQL refuses even to search for a NUL.
    return unicodedata.normalize("NFKC", spaced.replace("\0", "\ufffd"))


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
    if not _is_made_of_letters(name, "_-. '’·・"):
        raise ValidationError(_("Use only letters, digits, spaces, “_”, “-” and “.”."))
    _check_spelling(name)
    refuse_reserved(name)


def refuse_reserved(name: str) -> None:
    """A superuser may give these names, and whoever has one keeps it."""
    letters = re.sub(r"[\W_]", "", plain(name))
    spellings = (letters, letters.rstrip("0123456789"), _skeleton(letters))
    if any(_staff_names().fullmatch(lookalike_key(each.upper())) for each in spellings):
        raise ValidationError(RESERVED)


def plain(typed: str) -> str:
    """Without case or accents, as people search. A name's `key` starts with this."""
    bare = _ACCENTS.sub("", unicodedata.normalize("NFD", _without_case(typed)))
    return unicodedata.normalize("NFC", bare)


def key(typed: str) -> str:
    """Equal for one name in any case. SQLite folds the case of ASCII only, so this is stored."""
    folded, bare = _without_case(typed), plain(typed)
    return bare if bare == folded else f"{bare} {folded}"


def lookalike_key(name: str) -> str:
    """Equal for names that pass for one another as they are written, whatever their case."""
    written = _skeleton(tidy(name).replace(" ", ""))
    return _HIDDEN_DOT.sub("", _skeleton(written.casefold()).casefold())


def _without_case(typed: str) -> str:
    """Turkish pairs I with ı and İ with i, so all four count as one letter."""
    return tidy(tidy(typed).casefold()).replace("i\u0307", "i").replace("ı", "i")


def _is_made_of_letters(name: str, signs: str) -> bool:
    kinds = {unicodedata.category(each) for each in name if each not in signs}
    return pasted.visible(name) == name and all(kind[0] in "LM" or kind == "Nd" for kind in kinds)


def _check_spelling(name: str) -> None:
    if not name[0].isalnum():
        raise ValidationError(_("Start with a letter or a digit."))
    if len(_scripts(name)) > 1 and not _is_cjk(name):
        raise ValidationError(_("Use one alphabet or script for the whole name."))
    # Marks that take room of their own are vowels, and Burmese has several in a row.
    parts = unicodedata.normalize("NFD", name)
    marks = "".join(each if unicodedata.category(each) in ("Mn", "Me") else " " for each in parts)
    # The same accent twice is drawn as one.
    if any(len(run) > _MOST_MARKS_IN_A_ROW or len(set(run)) < len(run) for run in marks.split()):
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


@cache
def _staff_names() -> re.Pattern[str]:
    def any_of(words: str) -> str:
        return f"({'|'.join(re.escape(lookalike_key(word.upper())) for word in words.split())})"

    more = any_of(f"{_STAFF} {_BESIDE_STAFF}")
    return re.compile(f"{more}*{any_of(_STAFF)}{more}*s?")
