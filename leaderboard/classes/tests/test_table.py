"""Homework, the teacher's table and its download."""

import json
from datetime import UTC, date, datetime, timedelta
from io import BytesIO

import openpyxl
import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from accounts import export
from games.tests import playing
from leaderboard.classes import homework, parties, table
from leaderboard.classes.tests.teaching import client_of, paste
from leaderboard.groups import members
from leaderboard.groups.tests.grouping import make_group
from leaderboard.moderation import decisions
from tests.cast import make_player, make_pupil

DUE = date(2026, 6, 10)
# When that day ends in Auckland.
MIDNIGHT = datetime(2026, 6, 10, 12, tzinfo=UTC)
JUST_BEFORE = MIDNIGHT - timedelta(seconds=1)


def give(desk, group, slugs, days=7):
    due_on = timezone.now().date() + timedelta(days)
    return desk.post(f"/groups/{group.code}/class/", {"lessons": slugs, "due_on": due_on})


def downloaded(client, group):
    book = openpyxl.load_workbook(
        BytesIO(client.get(f"/groups/{group.code}/class/results.xlsx").content)
    )
    assert all(cell.data_type != "f" for row in book.active.rows for cell in row)
    headings, *rows = book.active.values
    return [dict(zip(headings, row, strict=True)) for row in rows]


@pytest.mark.parametrize(
    ("boards", "finished_at", "now", "state"),
    [
        (2, None, JUST_BEFORE, "open"),
        (2, None, MIDNIGHT, "missing"),
        (3, JUST_BEFORE, MIDNIGHT, "done"),
        (3, MIDNIGHT, MIDNIGHT, "late"),
        (3, None, MIDNIGHT, "done"),
    ],
)
def test_homework_is_due_when_the_groups_day_ends(group, pupil, boards, finished_at, now, state):
    homework.set_lessons(group, ["flags"], DUE)
    pupil.lessons.create(lesson="flags", boards=boards, finished_at=finished_at)
    assert [task.state for task in table.read(group, now).rows[0].tasks] == [state]


def test_a_pupil_sees_homework_on_signing_in_until_it_is_done(desk, group, pupil):
    give(desk, group, ["flags", "numbers"])
    phone, pages = client_of(pupil), ["/play/", "/learn/", group.get_absolute_url()]
    for page in pages:
        assert "/learn/flags/" in phone.get(page).text.partition('id="homework"')[2]
    pupil.lessons.create(lesson="flags", boards=3, finished_at=timezone.now())
    desk.post(f"/groups/{group.code}/class/homework/numbers/remove/")
    assert ['id="homework"' in phone.get(page).text for page in pages] == [False, False, True]
    assert 'id="homework"' not in desk.get("/learn/").text


def test_setting_a_lesson_again_changes_its_date(desk, group):
    for days in (7, 7, 14):
        give(desk, group, ["flags"], days)
    assert group.homework.get().due_on == timezone.now().date() + timedelta(14)


@pytest.mark.parametrize(
    ("slugs", "days", "why"),
    [([], 7, "at least one lesson"), (["flags"], 400, "within a year"), (["x"], 7, "valid choice")],
)
def test_homework_that_will_not_do_says_why(desk, group, slugs, days, why):
    assert why in give(desk, group, slugs, days).text
    assert not group.homework.exists()


def test_the_table_and_its_download_have_all_that_a_pupil_did(desk, group, pupil, monkeypatch):
    paste(desk, group, "=SUM(A) <b>")
    homework.set_lessons(group, ["flags"], DUE)
    pupil.lessons.create(lesson="flags", boards=4, finished_at=MIDNIGHT, hints=2, mistakes=1)
    playing.won_game(pupil, 21_500)
    playing.lost_game(pupil)
    root = make_player("root", is_superuser=True)
    decisions.hide(root, playing.won_game(pupil, 9_000, seed=2).score, "Scripted")
    held = [parties.PartyPoints(title, MIDNIGHT, {pupil.pk: 150}) for title in ("=1+1", "Final")]
    monkeypatch.setattr(parties, "_sources", [lambda group: held])

    own, other = downloaded(desk, group)
    assert own == {
        "Name": "Zebedee Okafor",
        "Username": pupil.username,
        "Homework: Flags, due 2026-06-10": "Late",
        "=1+1 (2026-06-11)": 150,
        "Final (2026-06-11)": 150,
        "Total points": 300,
        "Games": 2,
        "Wins": 1,
        "Easy: best time in seconds": 21.5,
        "Flags: boards cleared": 3,
        "Flags: finished on": datetime.fromisoformat("2026-06-11"),
        "Flags: hints": 2,
        "Flags: mistakes": 1,
    }
    assert (other["Name"], other["Final (2026-06-11)"]) == ("=SUM(A) <b>", None)
    page = desk.get(f"/groups/{group.code}/class/").text
    for shown in ("11 Jun 2026", "Hints: 2 · Mistakes: 1", "21.500", ">300<", "&lt;b&gt;"):
        assert shown in page


def test_the_table_costs_no_more_queries_for_more_pupils(desk, teacher, group):
    homework.set_lessons(group, ["flags", "chords"], DUE)
    counts = []
    for name in ("pia", "pat", "pam"):
        members.add(group, [pupil := make_pupil(name, teacher)])
        pupil.lessons.create(lesson="flags", boards=3, finished_at=MIDNIGHT)
        playing.won_game(pupil)
        with CaptureQueriesContext(connection) as queries:
            assert name in desk.get(f"/groups/{group.code}/class/").text
        counts.append(len(queries))
    assert counts[1] == counts[2]


def test_only_the_owners_of_a_class_have_its_table(teacher, group, pupil, ada, ada_client, bea):
    members.add(group, [ada])
    for client, of in [(ada_client, group), (client_of(pupil), group)]:
        assert client.get(f"/groups/{of.code}/class/results.xlsx").status_code == 404
        assert give(client, of, ["flags"]).status_code == 404
    assert ada_client.get(f"/groups/{make_group(ada, bea).code}/class/").status_code == 404
    members.make_owner(group, ada)
    assert [row["Name"] for row in downloaded(ada_client, group)] == ["Zebedee Okafor"]
    club = make_group(ada, teacher, pupil)
    assert [row["Name"] for row in downloaded(ada_client, club)] == ["tess", pupil.username]


def test_exports_have_the_class(teacher, group, pupil):
    homework.set_lessons(group, ["flags"], DUE)
    own, teachers = (json.loads("".join(export.as_json(p, MIDNIGHT))) for p in (pupil, teacher))
    assert own["pupil"] == {"name": "Zebedee Okafor", "teacher": "tess", "released": False}
    assert own["homework"] == [
        {"group": "5b", "lesson": "flags", "due_on": "2026-06-10", "state": "missing"}
    ]
    assert teachers["pupils"] == [{"name": "Zebedee Okafor", "username": pupil.username}]
    assert (teachers["pupil"], teachers["homework"], own["pupils"]) == (None, [], [])
