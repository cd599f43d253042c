"""The kinds of file that can be imported, and how much."""

import re
from pathlib import PurePath
from typing import NamedTuple

# With a form around it, this fits in a request. Twenty minutes of play take a sixth of it.
MOST_BYTES = 2 * 2**20
# A game is stored in one transaction, which others' moves wait for.
MOST_MOVES = 10_000
MOST_GAMES_KEPT, MOST_MOVES_KEPT = 1000, 500_000


class Format(NamedTuple):
    program: str
    # The name of ms_toollib's class.
    reader: str
    # How every such file begins. The library fails alike on a foreign file and on a cut one.
    opening: bytes

    def opens(self, data: bytes) -> bool:
        return bool(re.match(self.opening, data, re.DOTALL))


FORMATS = {
    # The sixth byte is the level.
    ".avf": Format("Arbiter", "AvfVideo", rb".{5}[\x03-\x06]"),
    ".rmv": Format("Viennasweeper", "RmvVideo", rb"\*rmv"),
    # The first byte is the version.
    ".evf": Format("Metasweeper", "EvfVideo", rb"[\x00-\x1f]"),
    # Older versions begin with zeros, or with the board's size.
    ".mvf": Format("Minesweeper Clone", "MvfVideo", rb"\x11M|[\x00-\x1e]{2}"),
}


def format_of(file_name: str) -> Format | None:
    return FORMATS.get(PurePath(file_name).suffix.lower())
