"""What an upgrade makes of the names and roles that release 1.1.0 stored."""

import sqlite3
from contextlib import closing

import pytest

from tests.hosting.installation import Installation
from tests.hosting.keep_release import RELEASES

# Each with its keys as that release stored them, its staff flag, and whether it is a moderator.
STORED = [
    ("bill", "bill", "bill", False, False),
    ("biII", "biii", "bill", False, False),
    ("Lan", "lan", "lan", False, False),
    ("Łukasz", "łukasz", "l\u0338ukasz", False, False),
    ("ᴀᴅᴍɪɴ", "ᴀᴅᴍɪɴ", "ᴀᴅʍiɴ", False, False),
    ("kept", "kept", "kept", True, True),
    ("ungrouped", "ungrouped", "ungrouped", True, False),
    ("unstaffed", "unstaffed", "unstaffed", False, True),
]
ADD = """
    INSERT INTO accounts_player (
        username, name_key, name_looks, is_staff, email, is_superuser, is_active, renamed_from,
        password, date_joined, theme, tile_size, left_click_chords, long_touch_ms, last_choice,
        question_marks
    )
    SELECT ?, ?, ?, ?, '', 0, 1, '', password, date_joined, theme, tile_size, 1, 300, '{}', 0
    FROM accounts_player WHERE username = 'ada'
"""
JOIN = "INSERT INTO accounts_player_groups (player_id, group_id) VALUES (?, 1)"


@pytest.fixture(scope="module")
def upgraded(tmp_path_factory):
    site = Installation(tmp_path_factory.mktemp("upgraded"))
    with closing(sqlite3.connect(site.database)) as database, database:
        database.executescript((RELEASES / "1.1.0.sql").read_text("utf-8"))
        for *columns, is_moderator in STORED:
            player_id = database.execute(ADD, columns).lastrowid
            if is_moderator:
                database.execute(JOIN, [player_id])
    site.run("migrate")
    return site


def use_the_names():
    from django.test import Client

    from accounts.tests.forms import sign_in, signed_in

    for name, *_ in STORED:
        sign_in(client := Client(SERVER_NAME="localhost"), name.swapcase())
        assert signed_in(client) == name
    assert "Łukasz" in client.get("/leaderboard/find/?name=lukasz").text
    assert "is free" in client.get("/accounts/name-check/?username=Ian").text
    assert "looks too much" in client.get("/accounts/name-check/?username=bi11").text


def test_every_name_still_signs_in_and_is_compared_by_todays_rules(upgraded):
    upgraded.run("shell", "-c", f"from {__name__} import use_the_names; use_the_names()")


def test_whoever_had_lost_either_tick_is_a_player_again(upgraded):
    staff = "SELECT username FROM accounts_player WHERE is_staff ORDER BY 1"
    members = (
        "SELECT username FROM accounts_player p JOIN accounts_player_groups ON player_id = p.id"
    )
    assert upgraded.execute(staff) == [("kept",), ("root",)]
    assert upgraded.execute(members) == [("kept",)]
