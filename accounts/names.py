"""What a username or a party's nickname may be, and when two names are the same or look alike.

A name is stored as it was spelt, and compared by a key.
"""

import re
import unicodedata
from functools import cache

from anyascii import anyascii
from django.core.exceptions import ValidationError
from django.utils.translation import gettext_lazy as _
from precis_i18n import get_profile

from accounts import lookalikes, pasted

SHORTEST, SHORTEST_CJK, LONGEST = 3, 2, 20
TAKEN = _("That name is taken.")
LOOKS_TAKEN = _("That name looks too much like another player's.")
RESERVED = _("That name is reserved, as it could pass for the site's staff.")
WRONG_LENGTH = _("A name has 3 to 20 characters, or from 2 in Chinese, Japanese or Korean.")

# The IETF's profiles: RFC 8265 and RFC 8266.
_USERNAME, _NICKNAME = get_profile("UsernameCasePreserved"), get_profile("NicknameCaseMapped")
_LONGEST_READ = 300
# More would pile up over the next line.
_MOST_MARKS_IN_A_ROW = 3

_USERNAME_SIGNS = "_-."
# What keyboards give for an apostrophe, an Uzbek okina or a Hebrew geresh.
_APOSTROPHES = "'’‘`´ʻʼ׳"
# With the signs that part a name in Catalan, Chinese, Japanese, Hebrew, Armenian and Tibetan.
_NICKNAME_SIGNS = f"{_USERNAME_SIGNS} {_APOSTROPHES}·‧・゠״־֊་"

# What belongs to a name's spelling, though normalising would split or drop it.
_SPELLING = re.compile(
    # Spanish Mª, O´Neil, Armenian's ev, and the vowel am and two digraphs of Thai and Lao.
    "([ªº´\u0587\u0e33\u0eb3\u0edc\u0edd]"
    # A half-space or a joiner, in Arabic script and those of India and Sri Lanka.
    "|(?<=[\u0620-\u06d5\u0900-\u0dff])[\u200c\u200d])"
)
# Latin, Greek and Cyrillic accents, Arabic's short vowels and the okina. Other scripts' marks are
# vowels that nobody leaves out.
_ACCENTS = re.compile("[\u0300-\u036f\u064b-\u0652ʻʼ]")
# Such as ł, ø and æ, which have no accent that could be taken off.
_OTHER_LATIN_LETTERS = re.compile("[\u00e0-\u02af]")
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
    # Every other piece is spelling. Normalising takes quadratic time on a long run of accents.
    pieces = _SPELLING.split(" ".join(typed.split())[:_LONGEST_READ])
    pieces[::2] = map(_normalised, pieces[::2])
    return " ".join("".join(pieces).split())


def check_username(name: str) -> None:
    shortest = SHORTEST_CJK if lookalikes.is_cjk(name) else SHORTEST
    if len(name) > LONGEST or len(pasted.visible(name)) < shortest:
        raise ValidationError(WRONG_LENGTH)
    if not _is_made_of_letters(name, _USERNAME_SIGNS):
        raise ValidationError(_("Use only letters, digits, “_”, “-” and “.”, with no spaces."))
    _check_spelling(name, _USERNAME_SIGNS)
    _check_profile(name)


def check_nickname(name: str) -> None:
    """Like a username, but as people are called: "Jo", "Anna B." and "O’Neil" will do."""
    if not name:
        raise ValidationError(_("Type a nickname."))
    if len(name) > LONGEST:
        text = _("A nickname has at most %(most)d characters.")
        raise ValidationError(text % {"most": LONGEST})
    if not _is_made_of_letters(name, _NICKNAME_SIGNS):
        raise ValidationError(_("Use only letters, digits, spaces, “_”, “-” and “.”."))
    _check_spelling(name, _NICKNAME_SIGNS)
    refuse_reserved(name)


def refuse_reserved(name: str) -> None:
    """A superuser may give these names, and whoever has one keeps it."""
    letters = re.sub(r"[\W_]", "", plain(name))
    spellings = (letters, letters.rstrip("0123456789"), lookalikes.skeleton(letters))
    if any(_staff_names().fullmatch(_rough_looks(each)) for each in spellings):
        raise ValidationError(RESERVED)


def plain(typed: str) -> str:
    """Without case or accents, as people search. A name's `key` starts with this."""
    bare = _ACCENTS.sub("", unicodedata.normalize("NFD", _without_case(typed)))
    bare = _OTHER_LATIN_LETTERS.sub(lambda letter: anyascii(letter[0]), bare)
    return unicodedata.normalize("NFC", bare)


def key(typed: str) -> str:
    """Equal for one name in any case. SQLite folds the case of ASCII only, so this is stored."""
    folded, bare = _without_case(typed), plain(typed)
    return bare if bare == folded else f"{bare} {folded}"


def nickname_key(typed: str) -> str:
    """Equal for the same nickname, whatever its case, and whichever apostrophe a keyboard has."""
    return _NICKNAME.apply_five_rules(_normalised(re.sub(f"[{_APOSTROPHES}]", "'", tidy(typed))))


def lookalike_key(name: str) -> str:
    """Equal for usernames that pass for one another as they are written.

    Case is left out, but for L: a capital I passes for l, and yet Ian is not Lan.
    """
    written = lookalikes.skeleton(_normalised(name))
    parts = (lookalikes.skeleton(part.casefold()).casefold() for part in written.split("L"))
    return _HIDDEN_DOT.sub("", "L".join(parts))


def _normalised(text: str) -> str:
    # PostgreSQL refuses even to search for a NUL.
    return unicodedata.normalize("NFKC", pasted.without_invisible(text).replace("\0", "\ufffd"))


def _without_case(typed: str) -> str:
    """Turkish pairs I with ı and İ with i, so all four count as one letter."""
    folded = _normalised(_normalised(tidy(typed)).casefold())
    return folded.replace("i\u0307", "i").replace("ı", "i")


def _letters(name: str, signs: str) -> str:
    return _normalised("".join(each for each in name if each not in signs))


def _is_made_of_letters(name: str, signs: str) -> bool:
    kinds = set(map(unicodedata.category, _letters(name, signs)))
    return tidy(name) == name and all(kind[0] in "LM" or kind == "Nd" for kind in kinds)


def _check_spelling(name: str, signs: str) -> None:
    if not name[0].isalnum():
        raise ValidationError(_("Start with a letter or a digit."))
    letters = _letters(name, signs)
    if lookalikes.mixes_scripts(letters):
        raise ValidationError(_("Use one alphabet or script for the whole name."))
    # Marks that take room of their own are vowels, and Burmese has several in a row.
    parts = unicodedata.normalize("NFD", _normalised(name))
    marks = "".join(each if unicodedata.category(each) in ("Mn", "Me") else " " for each in parts)
    # The same accent twice is drawn as one.
    if any(len(run) > _MOST_MARKS_IN_A_ROW or len(set(run)) < len(run) for run in marks.split()):
        raise ValidationError(_("One letter has too many accents."))
    for letter in letters:
        if not lookalikes.is_in_everyday_use(letter):
            raise _unusable(letter)


def _check_profile(username: str) -> None:
    """Above all the rule for directions, without which two names can be drawn in the same order."""
    try:
        _USERNAME.enforce(_normalised(username))
    except UnicodeEncodeError as error:
        if not error.reason.endswith("bidi_rule"):
            raise _unusable(error.object[error.start]) from error
        text = _(
            "A name that is written from right to left starts with a letter, ends with a letter or"
            " a digit, and has one kind of digits."
        )
        raise ValidationError(text) from error


def _unusable(character: str) -> ValidationError:
    text = _("A name cannot hold “%(character)s”. Use ordinary letters.")
    return ValidationError(text % {"character": character})


def _rough_looks(word: str) -> str:
    """Even i and l are alike here."""
    return lookalike_key(word.upper()).lower()


@cache
def _staff_names() -> re.Pattern[str]:
    def any_of(words: str) -> str:
        return f"({'|'.join(re.escape(_rough_looks(word)) for word in words.split())})"

    more = any_of(f"{_STAFF} {_BESIDE_STAFF}")
    return re.compile(f"{more}*{any_of(_STAFF)}{more}*s?")
