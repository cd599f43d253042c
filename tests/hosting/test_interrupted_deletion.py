"""A deletion that is killed half-way harms no page, and the next start finishes it."""

import contextlib
import signal
import sqlite3
import urllib.error
import urllib.parse
import urllib.request

import pytest

from tests.cast import PASSWORD
from tests.hosting.keep_release import RELEASES
from tests.hosting.test_interruptions import INTERRUPTED, start
from tests.stack import store

TOKEN = "t" * 32
PLAY = """
import django; django.setup()
from accounts.models import Player
from games.tests.playing import won_game
Player.objects.filter(username="root").update(is_staff=True, is_superuser=True)
won_game(Player.objects.get(username="root"))
ada = Player.objects.get(username="ada")
print(ada.pk, *(won_game(ada, 9000 + number).public_id for number in range(30)))
"""


def ask(site, path, cookie="", **form):
    headers = {"Cookie": f"{cookie}; sweeper_csrftoken={TOKEN}", "X-CSRFToken": TOKEN}
    body = urllib.parse.urlencode(form).encode() if form else None
    try:
        with urllib.request.urlopen(urllib.request.Request(site.url + path, body, headers)) as page:
            return page.status, page.read().decode()
    except urllib.error.HTTPError as error:
        return error.code, ""


@pytest.mark.parametrize(("kind", "by"), [("empty", "root"), ("on_postgresql", "ada")])
def test_the_next_start_finishes_a_killed_deletion(request, kind, by):
    installation = request.getfixturevalue(kind)
    doomed = installation.site(BEFORE='DELETE FROM "games_game"', SIGNAL="SIGKILL")
    doomed.command = INTERRUPTED
    with installation.site() as other, doomed:
        ada, root = store.sign_in_new_players(other, ["ada", "root"])
        pk, *games = store.run_python(other, PLAY).split()
        own, staffs = ("/account/delete/", ada), (f"/admin/accounts/player/{pk}/delete/", root)
        with pytest.raises(ConnectionError):
            ask(doomed, *(own if by == "ada" else staffs), password=PASSWORD, post="yes")
        assert doomed.process.wait() == -signal.SIGKILL
        # The first step stayed, so it was a transaction of its own.
        counts = "SELECT count(*), (SELECT count(DISTINCT game_id) FROM games_move) FROM games_game"
        assert installation.execute(counts) == [(31, 6)]

        for game in (games[0], games[-1]):
            for page in ("", "rawvf/", "result/"):
                assert ask(other, f"/games/{game}/{page}")[0] == 404
        assert "do not match" in ask(other, "/accounts/login/", login="ada", password=PASSWORD)[1]
        assert "is free" in ask(other, "/accounts/name-check/?username=ada")[1]
        for path in ("/leaderboard/", "/admin/accounts/player/", "/admin/leaderboard/score/"):
            status, text = ask(other, path, root)
            assert (status, ">ada<" in text, "(banned)" in text) == (200, False, False), path
        assert "id_username" not in ask(other, f"/admin/accounts/player/{pk}/change/", root)[1]
    start(installation)
    assert installation.execute("SELECT username FROM accounts_player") == [("root",)]
    assert installation.execute(counts) == [(1, 1)]


@pytest.mark.parametrize("staff_deleted", ["a score", "the player"])
def test_an_upgrade_finishes_what_the_first_release_half_deleted_and_keeps_bans(
    empty, staff_deleted
):
    empty.folder.mkdir()
    with contextlib.closing(sqlite3.connect(empty.database)) as database, database:
        database.executescript((RELEASES / "1.0.0.sql").read_text("utf-8"))
        players = {pk for (pk,) in database.execute("SELECT id FROM accounts_player")}
        played = "SELECT DISTINCT player_id FROM games_game WHERE move_count ORDER BY 1"
        gone, let_back = (pk for (pk,) in database.execute(played).fetchmany(2))
        (banned,) = players - {gone, let_back}
        name = f"(SELECT username FROM accounts_player WHERE id = {banned})"
        detail = name if staff_deleted == "the player" else "'Easy, 0.400 s'"
        database.executescript(f"""
            UPDATE accounts_player SET is_active = 0;
            DELETE FROM games_move WHERE game_id IN
                (SELECT id FROM games_game WHERE player_id IN ({gone}, {let_back}));
            DELETE FROM moderation_decision;
            INSERT INTO moderation_decision (made_at, moderator, action, player_id, detail, reason)
                VALUES ('2026-01-01', 'mod', 'unban', {let_back}, '', 'By mistake'),
                    ('2026-01-01', 'mod', 'ban', {banned}, '', 'A program'),
                    ('2026-01-01', 'mod', 'delete', {banned}, {detail}, 'Deleted');
        """)
    start(empty)
    kept = {pk for (pk,) in empty.execute("SELECT id FROM accounts_player")}
    assert kept == ({let_back} if staff_deleted == "the player" else {let_back, banned})
