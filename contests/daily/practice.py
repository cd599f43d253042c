"""Playing the board of a day that is over, as practice."""

from datetime import date, datetime

from django.utils.translation import gettext as _

from contests.daily import attempts
from contests.daily.models import DailyBoard
from games import engine, lifecycle
from games.kinds import Kind
from games.models import Game, Mode
from games.refusals import Refusal


def open_board(day: date, now: datetime) -> DailyBoard:
    """The day's board, or a Refusal unless its mines are public."""
    if not attempts.is_over(day, now):
        raise Refusal("day-open", _("This board can be practised once its day is over."))
    if (board := DailyBoard.objects.filter(day=day, is_over=True).first()) is None:
        raise Refusal("no-board", _("Nobody played on that day, so it has no board."))
    return board


def start(player_id: int, board: DailyBoard, now: datetime) -> Game:
    """From the opening that the day's players had."""
    level = attempts.LEVEL
    minefield = engine.Minefield(level.grid, board.mines)
    untouched = engine.Position.untouched(level.grid, level.mines)
    return lifecycle.start_from_position(
        player_id,
        Kind.PRACTICE,
        minefield,
        engine.play(untouched, minefield, engine.Action.REVEAL, board.first_tile),
        now,
        origin=board.day,
        level=level.slug,
        mode=Mode.NO_GUESS,
    )
