"""A party's results as a CSV file that a spreadsheet opens with a double click."""

import csv
import io
import re
from collections.abc import Iterator

from django.utils.formats import get_format
from django.utils.translation import gettext as _

from contests.parties import standings
from contests.parties.state import State
from contests.rooms.standings import Result
from games.models import State as GameState

# After a separator too: a spreadsheet set up for another country splits the line there.
_BEFORE_A_FORMULA = re.compile(
    r"(?:^|(?<=[,;\t\r\n]))"
    r'(?=[\s"]*[=+\-@\N{FULLWIDTH EQUALS SIGN}\N{FULLWIDTH PLUS SIGN}'
    r"\N{FULLWIDTH HYPHEN-MINUS}\N{FULLWIDTH COMMERCIAL AT}])"
)


def results(state: State) -> bytes:
    """The standings, with each round that is over."""
    decimal_mark = get_format("DECIMAL_SEPARATOR")
    text = io.StringIO()
    # Where the comma is the decimal mark, Excel expects semicolons.
    writer = csv.writer(text, delimiter=";" if decimal_mark == "," else ",")
    writer.writerow(_headings(state))
    rounds = [standings.results_of(played) for played in state.finished_rounds]
    for entry in standings.table(state):
        runs = [by_player.get(entry.member.player_id) for by_player in rounds]
        cells = [cell for run in runs for cell in _cells(run, decimal_mark)]
        nickname = _BEFORE_A_FORMULA.sub("'", entry.member.nickname)
        writer.writerow([entry.place, nickname, entry.points, *cells])
    # Excel reads UTF-8 only after a byte order mark.
    return text.getvalue().encode("utf-8-sig")


def _headings(state: State) -> Iterator[str]:
    yield from (_("Place"), _("Nickname"), _("Points"))
    of_a_round = (
        _("Round %(number)d: points"),
        _("Round %(number)d: seconds"),
        _("Round %(number)d: percent cleared"),
        _("Round %(number)d: mines hit"),
    )
    for played in state.finished_rounds:
        yield from (heading % {"number": played.number} for heading in of_a_round)


def _cells(run: Result | None, decimal_mark: str) -> tuple[int | str, ...]:
    if run is None:
        return "", "", "", ""
    seconds = "" if run.time_ms is None else f"{run.time_ms / 1000:.3f}".replace(".", decimal_mark)
    # A game with one life counts no mines: its first ends it.
    mines_hit = run.mines_hit or int(run.status == GameState.LOST)
    return run.points, seconds, run.percent, mines_hit
