"""Odds and tiles as a player reads them."""

from django.template.defaultfilters import floatformat
from django.utils.html import format_html
from django.utils.safestring import SafeString
from django.utils.translation import gettext as _

from games.analysis.advice import Suggestion
from games.engine import Grid


def percent(odds: float) -> str:
    """To a tenth of a percent. Only what is proven reads 0% or 100%."""
    tenths = int(odds * 1000 + 0.5)
    if odds > 0 and tenths == 0:
        return _("under 0.1%")
    if odds < 1 and tenths == 1000:
        return _("over 99.9%")
    return _("%(number)s%%") % {"number": floatformat(tenths / 10, -1)}


def whole_percent(odds: float) -> int:
    """What fits on a tile. Only what is proven reads 0 or 100."""
    rounded = int(odds * 100 + 0.5)
    return rounded if odds in (0, 1) else min(max(rounded, 1), 99)


def marked_place(grid: Grid, suggestion: Suggestion) -> SafeString:
    """Names a tile, in an element that makes the page mark it on the board.

    An upright phone turns a wide board a quarter clockwise, and adds where the tile then is.
    """
    x, y = grid.place(suggestion.tile)
    return format_html(
        '<span data-turned="{}" data-mark-tile="{}" data-mark="{}">{}</span>',
        _("%(across)d across, %(down)d down") % {"across": grid.height - y, "down": x + 1},
        suggestion.tile,
        "safest" if suggestion.odds else "safe",
        _("column %(column)d, row %(row)d") % {"column": x + 1, "row": y + 1},
    )
