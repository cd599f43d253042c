"""The figures of a finished game, each with what it means."""

from typing import NamedTuple

from django.utils.translation import gettext as _

from games.models import Game, State


class Figure(NamedTuple):
    name: str
    value: str
    meaning: str


def seconds(ms: int) -> str:
    whole, thousandths = divmod(ms, 1000)
    return f"{whole}.{thousandths:03}"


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
    if not board_is_public:
        return [time, clicks]
    bbbv = Figure(
        "3BV",
        str(game.bbbv),
        _("The fewest left clicks that clear this board: how much work it is."),
    )
    # The rates describe clearing the whole board, so they would flatter a lost game.
    if game.status != State.WON:
        return [time, bbbv, clicks]
    speed = Figure(
        "3BV/s",
        f"{game.bbbv * 1000 / game.time_ms:.2f}" if game.time_ms else "–",
        _("3BV ÷ time: speed, whatever the luck of the board."),
    )
    efficiency = Figure(
        _("Efficiency"),
        f"{game.bbbv / game.move_count:.0%}",
        _("3BV ÷ clicks. Good chords can take it above 100%."),
    )
    return [time, bbbv, speed, clicks, efficiency]
