"""The figures of a finished game, each with what it means."""

from typing import NamedTuple

from django.template.defaultfilters import floatformat
from django.utils.translation import gettext as _

from games.analysis.wording import whole_percent
from games.models import Game, State
from games.render.times import seconds


class Figure(NamedTuple):
    name: str
    value: str
    meaning: str


def figures_of(game: Game, board_is_public: bool) -> list[Figure]:
    time = Figure(
        _("Time"),
        f"{seconds(game.time_ms)} s",
        _("From the first reveal to the last move, by the server's clock."),
    )
    clicks = Figure(
        _("Clicks"),
        str(game.move_count),
        _("Every reveal, flag and chord, also those that changed nothing."),
    )
    if game.is_imported:
        time = time._replace(meaning=_("From the first reveal to the last move, as the file says."))
    if game.status == State.EXPIRED:
        # Rates would be those of the time spent idle, and of the tile that was opened for free.
        time = time._replace(
            meaning=_("From the start until the run ended, by the server's clock.")
        )
        share = _("%(number)s%%") % {"number": int(100 * game.position.progress)}
        progress = Figure(_("Progress"), share, _("The share of the safe tiles that were opened."))
        return [time, progress, clicks]
    if not board_is_public:
        return [time, clicks]
    cleared = _cleared_bbbv(game)
    meaning = _("The fewest left clicks that clear this board: how much work it is.")
    if game.status == State.WON:
        bbbv = Figure("3BV", str(game.bbbv), meaning)
    else:
        part = _("The first number is the part that was cleared, and the rates count only that.")
        bbbv = Figure("3BV", f"{cleared}/{game.bbbv}", f"{meaning} {part}")
    speed = Figure(
        "3BV/s",
        floatformat(cleared * 1000 / game.time_ms, 2) if game.time_ms else "–",
        _("3BV ÷ time: speed, whatever the luck of the board."),
    )
    efficiency = Figure(
        _("Efficiency"),
        _("%(number)s%%") % {"number": whole_percent(cleared / game.move_count)}
        if game.move_count
        else "–",
        _("3BV ÷ clicks. Good chords can take it above 100%."),
    )
    return [time, bbbv, speed, clicks, efficiency]


def paced_ms(game: Game) -> int | None:
    """The time that a lost game would have taken, had it kept its 3BV/s."""
    cleared = _cleared_bbbv(game)
    return game.time_ms * game.bbbv // cleared if cleared and game.status == State.LOST else None


def _cleared_bbbv(game: Game) -> int:
    if game.status != State.WON and (minefield := game.minefield):
        return minefield.cleared_bbbv(game.position)
    return game.bbbv
