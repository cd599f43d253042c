"""Odds, tiles and proofs as a player reads them."""

import json
from string import ascii_uppercase
from typing import Any

from django.template.defaultfilters import floatformat
from django.utils.html import format_html
from django.utils.safestring import SafeString
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from games.analysis.advice import Suggestion
from games.analysis.proofs import Pattern, Proof
from games.engine import Grid, Position

PATTERN_NAMES = {
    Pattern.NUMBERS: gettext_lazy("What a number says"),
    Pattern.ONE_ONE: gettext_lazy("The 1-1 pattern"),
    Pattern.ONE_TWO: gettext_lazy("The 1-2 pattern"),
    Pattern.ONE_TWO_ONE: gettext_lazy("The 1-2-1 pattern"),
    Pattern.ONE_TWO_TWO_ONE: gettext_lazy("The 1-2-2-1 pattern"),
    Pattern.REDUCTION: gettext_lazy("Reduction"),
    Pattern.CORNERS_AND_HOLES: gettext_lazy("Corners and holes"),
    Pattern.MINE_COUNT: gettext_lazy("Counting the mines"),
}


def name_of(suggestion: Suggestion | None) -> str:
    """What kind of move it is, in a few words."""
    if suggestion is None:
        return ""
    if suggestion.odds:
        return _("A guess")
    pattern = suggestion.proof and suggestion.proof.pattern
    return str(PATTERN_NAMES[pattern]) if pattern else _("A longer proof")


def percent(odds: float) -> str:
    """To a tenth of a percent. Only what is proven reads 0% or 100%."""
    tenths = int(odds * 1000 + 0.5)
    if odds > 0 and tenths == 0:
        return _("under 0.1%")
    if odds < 1 and tenths == 1000:
        return _("over 99.9%")
    return _("%(number)s%%") % {"number": floatformat(tenths / 10, -1)}


def whole_percent(odds: float) -> int:
    """What fits on a tile. Only what is exactly so reads 0 or 100. An efficiency may be more."""
    rounded = int(odds * 100 + 0.5)
    if odds > 1:
        return max(rounded, 101)
    return rounded if odds in (0, 1) else min(max(rounded, 1), 99)


def place(grid: Grid, tile: int) -> str:
    x, y = grid.place(tile)
    return _("column %(column)d, row %(row)d") % {"column": x + 1, "row": y + 1}


def marked_place(grid: Grid, suggestion: Suggestion) -> SafeString:
    return marked(grid, suggestion.tile, "safest" if suggestion.odds else "safe")


def marked(grid: Grid, tile: int, mark: str) -> SafeString:
    """Names a tile, in an element that makes the page mark it on the board.

    An upright phone turns a wide board a quarter clockwise, and adds where the tile then is.
    """
    x, y = grid.place(tile)
    return format_html(
        '<span data-turned="{}" data-mark-tile="{}" data-mark="{}">{}</span>',
        _("%(across)d across, %(down)d down") % {"across": grid.height - y, "down": x + 1},
        tile,
        mark,
        place(grid, tile),
    )


def explained(position: Position, proof: Proof | None) -> dict[str, Any] | None:
    """The `why` of proof.html. The position is the proof's, or a later one of its game."""
    if proof is None:
        return None
    is_named = proof.steps and not proof.needs_count
    letters = dict(zip(proof.numbers, ascii_uppercase, strict=False)) if is_named else {}

    def name(number: int) -> SafeString:
        """The eye finds a number by its letter, and a screen reader by its place."""
        return format_html(
            '<b class="reason" data-letter="{}">{}<span class="visually-hidden"> ({})</span></b>',
            letters[number],
            position.tiles[number],
            place(position.grid, number),
        )

    on_the_way = {
        tile: "mine" if step.are_mines else "safe"
        for step in proof.steps[:-1]
        for tile in step.tiles
    }
    return {
        "proof": proof,
        "steps": [(step, [name(number) for number in step.numbers]) for step in proof.steps],
        "places": [] if is_named else [place(position.grid, tile) for tile in proof.numbers],
        "pattern_name": proof.pattern and PATTERN_NAMES[proof.pattern],
        # For games/marks.js: the attributes of tiles.
        "marks": json.dumps(
            {
                "mark": {proof.tile: "mine" if proof.is_mine else "safe"},
                "reason": {number: letters.get(number, "") for number in proof.numbers},
                "proven": on_the_way,
            }
        ),
    }
