"""The teacher's table as a spreadsheet, with one row for each pupil."""

from collections.abc import Iterator

from django.utils.translation import gettext as _

from leaderboard import spreadsheets
from leaderboard.classes import homework
from leaderboard.classes.table import Row, Table
from leaderboard.groups.models import Group
from leaderboard.spreadsheets import Cell


def as_xlsx(group: Group, table: Table) -> bytes:
    return spreadsheets.as_xlsx(_headings(group, table), map(_cells, table.rows))


def _headings(group: Group, table: Table) -> Iterator[str]:
    yield from (_("Name"), _("Username"))
    for each in table.homework:
        named = {"lesson": each.lesson.title, "day": each.due_on.isoformat()}
        yield _("Homework: %(lesson)s, due %(day)s") % named
    for party in table.parties:
        yield f"{party.title} ({homework.day_in(group, party.at).isoformat()})"
    yield from (_("Total points"), _("Games"), _("Wins"))
    for ranking in table.rankings:
        yield _("%(level)s: best time in seconds") % {"level": ranking.title}
    of_a_lesson = (
        _("%(lesson)s: boards cleared"),
        _("%(lesson)s: finished on"),
        _("%(lesson)s: hints"),
        _("%(lesson)s: mistakes"),
    )
    for lesson in table.lessons:
        yield from (heading % {"lesson": lesson.title} for heading in of_a_lesson)


def _cells(row: Row) -> Iterator[Cell]:
    yield from (row.name, row.player.username)
    yield from (str(task.state.label) for task in row.tasks)
    yield from (*row.points, row.total, row.games, row.wins)
    yield from (None if time_ms is None else time_ms / 1000 for time_ms in row.bests_ms)
    for learnt in row.lessons:
        yield from learnt or (None, None, None, None)
