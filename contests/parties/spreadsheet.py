"""A party's results as files that a spreadsheet opens with a double click."""

import csv
import io
import re
from collections.abc import Iterator

from django.utils.translation import gettext as _

from contests.parties import standings
from contests.parties.separators import Separators
from contests.parties.state import State
from contests.rooms import members
from contests.rooms.standings import Result
from games.models import State as GameState
from leaderboard import spreadsheets
from leaderboard.spreadsheets import Cell

# After a separator too: a spreadsheet set up for another country splits the line there.
_BEFORE_A_FORMULA = re.compile(
    r"(?:^|(?<=[,;\t\r\n]))"
    r'(?=[\s"]*[=+\-@\N{FULLWIDTH EQUALS SIGN}\N{FULLWIDTH PLUS SIGN}'
    r"\N{FULLWIDTH HYPHEN-MINUS}\N{FULLWIDTH COMMERCIAL AT}])"
)


def as_xlsx(state: State) -> bytes:
    return spreadsheets.as_xlsx(_headings(state), _rows(state))


def as_csv(state: State, separators: Separators) -> bytes:
    def written(cell: Cell) -> Cell:
        if isinstance(cell, float):
            return f"{cell:.3f}".replace(".", separators.decimal)
        return _BEFORE_A_FORMULA.sub("'", cell) if isinstance(cell, str) else cell

    text = io.StringIO()
    writer = csv.writer(text, delimiter=separators.cell)
    writer.writerow(_headings(state))
    writer.writerows(map(written, cells) for cells in _rows(state))
    # Excel reads UTF-8 only after a byte order mark.
    return text.getvalue().encode("utf-8-sig")


def _headings(state: State) -> Iterator[str]:
    has_usernames = state.party.group_id or state.party.is_public
    yield from (_("Place"), _("Player") if has_usernames else _("Nickname"), _("Points"))
    of_a_round = (
        _("Round %(number)d: points"),
        _("Round %(number)d: seconds"),
        _("Round %(number)d: percent cleared"),
        _("Round %(number)d: mines hit"),
    )
    for played in state.finished_rounds:
        yield from (heading % {"number": played.number} for heading in of_a_round)


def _rows(state: State) -> Iterator[list[Cell]]:
    """The standings, with each round that is over, and then who of a group was absent."""
    rounds = [standings.results_of(played) for played in state.finished_rounds]
    for total in standings.table(state):
        runs = [by_player.get(total.member.player_id) for by_player in rounds]
        cells = [cell for run in runs for cell in _cells(run)]
        yield [total.place, str(total.member), total.points, *cells]
    for name in members.absent(state.party):
        yield [_("Absent"), name]


def _cells(run: Result | None) -> tuple[Cell, ...]:
    if run is None:
        return None, None, None, None
    seconds = None if run.time_ms is None else run.time_ms / 1000
    # A game with one life counts no mines: its first ends it.
    mines_hit = run.mines_hit or int(run.status == GameState.LOST)
    return run.points, seconds, run.percent, mines_hit
