"""A board as HTML. A tile has 15 looks, and each is rendered once for each language."""

from collections.abc import Iterator
from functools import cache
from itertools import islice

from django.utils.html import format_html
from django.utils.safestring import SafeString, mark_safe
from django.utils.translation import get_language
from django.utils.translation import gettext_lazy as _

from games.engine import Look, Position

# htmx's cost grows with the square of the number of swaps; past this, rows are cheaper.
MOST_SINGLE_TILES = 8

# Each look's data-tile, and what a screen reader calls it if its text does not say.
_LOOKS = {
    Look.HIDDEN.value: ("hidden", _("hidden")),
    Look.FLAG.value: ("flag", _("flag")),
    Look.HIT.value: ("flag", _("flag on a mine that was hit")),
    Look.MINE.value: ("mine", _("mine")),
    Look.EXPLODED.value: ("exploded", _("exploded mine")),
    Look.WRONG_FLAG.value: ("wrong-flag", _("wrong flag")),
    "0": ("0", _("empty")),
} | {digit: (digit, "") for digit in "12345678"}


@cache
def _endings(language: str) -> dict[str, str]:
    """Each look's element from its attributes on, so that a swap can put one more before them."""
    return {
        look: format_html(
            'role="gridcell" data-tile="{}" aria-label="{}"{}></div>',
            name,
            label,
            " data-hit" if look == Look.HIT else "",
        )
        if label
        else format_html('role="gridcell" data-tile="{0}">{0}</div>', name)
        for look, (name, label) in _LOOKS.items()
    }


@cache
def _elements(language: str) -> dict[int, str]:
    return {ord(look): f"<div {ending}" for look, ending in _endings(language).items()}


def _cells(looks: str) -> str:
    return looks.translate(_elements(get_language()))


def samples() -> SafeString:
    """A hidden tile and a flag, for the page to copy before the server has answered."""
    return mark_safe(_cells(Look.HIDDEN + Look.FLAG))


def rows(position: Position) -> SafeString:
    """What goes inside #board."""
    width, tiles = position.grid.width, position.tiles
    starts = range(0, len(tiles), width)
    return mark_safe(
        "".join(f'<div role="row">{_cells(tiles[start : start + width])}</div>' for start in starts)
    )


def whole_board(position: Position) -> str:
    """The out-of-band swap that puts a position in #board."""
    return f'<div hx-swap-oob="innerHTML:#board">{rows(position)}</div>'


def changes(before: Position, after: Position) -> str:
    """The out-of-band swaps that turn #board from one position into the other."""
    width, old, new = after.grid.width, before.tiles, after.tiles
    if old == new:
        return ""
    tiles = list(islice(_differing(old, new), MOST_SINGLE_TILES + 1))
    if len(tiles) <= MOST_SINGLE_TILES:
        endings = _endings(get_language())
        return "".join([_tile_swap(*divmod(tile, width), endings[new[tile]]) for tile in tiles])
    starts = [s for s in range(0, len(new), width) if old[s : s + width] != new[s : s + width]]
    if len(starts) > 2 * MOST_SINGLE_TILES:
        return whole_board(after)
    return "".join(_row_swap(start // width, new[start : start + width]) for start in starts)


def ahead(reveals: list[dict[int, str]]) -> str:
    """Tiles for the page to keep until they are clicked. Those that open together are grouped."""
    endings, parts = _endings(get_language()), []
    for reveal in reveals:
        cells = "".join([f'<div data-at="{tile}" {endings[look]}' for tile, look in reveal.items()])
        parts.append(f"<div data-opening>{cells}</div>" if "0" in reveal.values() else cells)
    return f"<template data-ahead>{''.join(parts)}</template>"


def _differing(old: str, new: str) -> Iterator[int]:
    """In reading order. As two long numbers, whole boards are compared in one step."""
    difference = int.from_bytes(old.encode()) ^ int.from_bytes(new.encode())
    while difference:
        tiles_after = (difference.bit_length() - 1) // 8
        difference &= (1 << 8 * tiles_after) - 1
        yield len(new) - 1 - tiles_after


def _row_swap(y: int, looks: str) -> str:
    return f'<div hx-swap-oob="innerHTML:#board>:nth-child({y + 1})">{_cells(looks)}</div>'


def _tile_swap(y: int, x: int, ending: str) -> str:
    target = f"#board>:nth-child({y + 1})>:nth-child({x + 1})"
    return f'<div hx-swap-oob="outerHTML:{target}" {ending}'
