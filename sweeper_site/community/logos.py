"""Telling what picture a file holds, by its content."""

import re
import struct
from hashlib import sha256
from typing import NamedTuple
from xml.etree import ElementTree

MOST_BYTES = 512 * 1024
# The least that browsers take for an installed app.
LEAST_ICON_SIDE = 192

PNG, SVG = "image/png", "image/svg+xml"
_SIGNATURES = {
    PNG: rb"\x89PNG\r\n\x1a\n.{4}IHDR.{8}.*IEND",
    "image/jpeg": rb"\xff\xd8\xff.*\xff\xd9",
    "image/webp": rb"RIFF.{4}WEBPVP8",
}


class Logo(NamedTuple):
    content: bytes
    content_type: str
    digest: str

    @property
    def icon_side(self) -> int | None:
        """Its size in pixels, if it can be the icon of an installed app or a link's preview."""
        if self.content_type != PNG:
            return None
        width, height = struct.unpack_from(">II", self.content, 16)
        return int(width) if width == height >= LEAST_ICON_SIDE else None


def read(content: bytes) -> Logo | None:
    """None if it is no PNG, JPEG, WebP or SVG."""
    found = (kind for kind, start in _SIGNATURES.items() if re.match(start, content, re.DOTALL))
    content_type = next(found, None) or (SVG if _is_svg(content) else None)
    return Logo(content, content_type, sha256(content).hexdigest()[:12]) if content_type else None


def _is_svg(content: bytes) -> bool:
    try:
        return ElementTree.fromstring(content).tag == "{http://www.w3.org/2000/svg}svg"
    # The last two are for an encoding that the parser lacks.
    except (ElementTree.ParseError, LookupError, ValueError):
        return False
