"""A race's or party's code: short enough to read aloud, and too long to guess."""

import re
import secrets
import unicodedata

from accounts import pasted

# Without 0, 1, i, l and o, which people take for one another.
_ALPHABET = "23456789abcdefghjkmnpqrstuvwxyz"
LENGTH = 8
_CODE = re.compile(f"[{_ALPHABET}]{{{LENGTH}}}")
_LONGEST_TYPED = 500


def new_code() -> str:
    return "".join(secrets.choice(_ALPHABET) for _ in range(LENGTH))


def code_from(secret: bytes) -> str:
    return "".join(_ALPHABET[byte % len(_ALPHABET)] for byte in secret[:LENGTH])


def read_code(typed: str) -> str | None:
    """The code in what someone typed or pasted: in any case, with spaces, or as a whole link."""
    text = unicodedata.normalize("NFKC", pasted.visible(typed[:_LONGEST_TYPED])).lower()
    if link := re.search(r"(?:races|coop|party)/([^/?#]*)", text):
        text = link[1]
    code = re.sub(r"[\W_]", "", text)
    return code if _CODE.fullmatch(code) else None
