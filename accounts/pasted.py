"""What comes along unseen when a name, a code or a setting is copied from a chat or a document."""

import re

# Unicode's default ignorable code points: soft hyphens, zero-width spaces, marks of direction...
_INVISIBLE = (
    "\u00ad\u034f\u061c\u115f\u1160\u17b4\u17b5\u180b-\u180f\u200b-\u200f\u202a-\u202e"
    "\u2060-\u206f\u3164\ufe00-\ufe0f\ufeff\uffa0\U000e0000-\U000e0fff"
)
_PADDING = re.compile(rf"[\s{_INVISIBLE}]*")
QUOTES = "\"'`“”„‘’‚«»"


def visible(text: str) -> str:
    return without_invisible(text).strip()


def without_invisible(text: str) -> str:
    return re.sub(f"[{_INVISIBLE}]", "", text)


def unwrapped(text: str) -> str:
    """Without the spaces, invisible characters and pair of quotes around it."""
    text = _trimmed(text)
    if len(text) > 1 and text[0] in QUOTES and text[-1] in QUOTES:
        return _trimmed(text[1:-1])
    return text


def _trimmed(text: str) -> str:
    # The end is matched backwards, since searching for it would take quadratic time.
    return _PADDING.sub("", _PADDING.sub("", text, count=1)[::-1], count=1)[::-1]
