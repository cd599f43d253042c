import asyncio
import sqlite3
import stat
import sys
from contextlib import closing
from pathlib import Path

import pytest

from tests.bot import Bot
from tests.hosting.installation import Installation, tables
from tests.stack import store

WIN_AGAIN = """
from accounts.models import Player
from games.tests.playing import won_game
won_game(Player.objects.get(username="ada"), 9_000)
"""
TICK_NEXT_YEAR = """
from datetime import timedelta
from django.utils import timezone
from contests import ticker
ticker.tick(timezone.now() + timedelta(days=365))
"""


def test_the_sample_site_leaves_no_table_out_of_these_tests(sample):
    assert [name for name, rows in tables(sample.database).items() if not rows] == [
        # allauth signs its links instead of storing them.
        "account_emailconfirmation",
        # The provider is named in the settings, and its tokens are not kept.
        "socialaccount_socialapp",
        "socialaccount_socialtoken",
    ]


def test_no_time_of_day_changes_the_sample_site(sample, played):
    played.run("shell", "-c", TICK_NEXT_YEAR)
    assert tables(played.database) == tables(sample.database)


def test_a_backup_is_one_private_file_that_restores_to_a_new_folder(played, empty):
    backup = Path(played.run("backup"))
    assert list((played.folder / "backups").iterdir()) == [backup]
    assert stat.S_IMODE(backup.stat().st_mode) == 0o600
    assert "Players: 5." in empty.run("restore", backup)
    assert tables(empty.database) == tables(played.database)


def test_a_backup_neither_waits_for_a_writer_nor_holds_its_half_done_work(played):
    with closing(sqlite3.connect(played.database)) as writer:
        writer.executescript("UPDATE games_game SET revision = 77")
        committed = tables(played.database)
        writer.execute("DELETE FROM games_move")
        assert tables(played.run("backup")) == committed


@pytest.mark.parametrize("kind", ["played", "on_postgresql"])
def test_a_backup_made_during_play_holds_whole_games(request, kind, empty):
    installation = request.getfixturevalue(kind)

    async def back_up_while_playing(bots):
        done = asyncio.Event()
        playing = asyncio.gather(*(bot.play(done, moves_per_second=20) for bot in bots))
        backup = await asyncio.to_thread(installation.run, "backup")
        done.set()
        await playing
        await asyncio.gather(*(bot.socket.close() for bot in bots))
        return backup

    with installation.site() as site:
        cookies = store.sign_in_new_players(site, ["one", "two", "three"])
        bots = [Bot(site.url, cookie, "medium") for cookie in cookies]
        backup = asyncio.run(back_up_while_playing(bots))
        store.check_all_stored_once(site, bots)
    empty.run("restore", backup)
    moves = "SELECT count(*) FROM games_move WHERE game_id = game.id"
    counts = empty.execute(f"SELECT move_count, ({moves}) FROM games_game game")
    assert counts
    assert all(counted == stored for counted, stored in counts)


def test_sqlite_moves_to_postgresql_and_back_with_every_row(sample, on_postgresql):
    on_postgresql.run("restore", sample.database)
    assert tables(on_postgresql.run("backup")) == tables(sample.database)

    # New rows need ids beyond those that were copied.
    on_postgresql.run("shell", "-c", WIN_AGAIN)
    assert "Add --replace" in on_postgresql.refusal("restore", sample.database)
    on_postgresql.run("restore", sample.database, "--replace")
    (kept,) = (on_postgresql.folder / "backups").glob("before-restore-*")
    games = on_postgresql.execute("SELECT * FROM games_game")
    assert len(tables(kept)["games_game"]) == len(games) + 1


def test_a_row_that_postgresql_refuses_changes_nothing(played, on_postgresql):
    played.execute("UPDATE games_move SET action = 'far too long' WHERE id = 5")
    assert "nothing changed" in on_postgresql.attempt("restore", played.database).stderr
    assert on_postgresql.execute("SELECT * FROM accounts_player") == []


def test_a_crashed_sites_file_is_restored_with_its_last_writes(played, empty):
    with closing(sqlite3.connect(played.database)) as writer:
        writer.executescript("UPDATE games_game SET revision = 77")
        crashed = played.copy_to(played.folder.with_name("crashed"))
    empty.run("restore", crashed.database)
    assert tables(empty.database) == tables(played.database)


def test_restoring_over_players_must_be_asked_for_and_keeps_them(sample, played):
    played.execute("UPDATE games_game SET revision = 77")
    later = tables(played.database)
    assert "Add --replace" in played.refusal("restore", sample.database)
    played.run("restore", sample.database, "--replace")
    assert tables(played.database) == tables(sample.database)
    assert [tables(kept) for kept in (played.folder / "backups").iterdir()] == [later]


def test_a_damaged_database_is_set_aside_and_replaced(sample, played):
    played.database.write_bytes(b"damaged" * 1000)
    played.run("restore", sample.database)
    assert tables(played.database) == tables(sample.database)
    assert next((played.folder / "backups").glob("*.sqlite3")).read_bytes() == b"damaged" * 1000


def test_an_older_backup_is_migrated_on_its_way_in(played, on_postgresql):
    played.run("migrate", "sessions", "zero")
    assert "Players: 5." in on_postgresql.run("restore", played.database)
    assert "django_session" not in tables(played.database)


def test_a_running_site_is_not_restored_or_moved(sample, played, on_postgresql):
    moving = Installation(played.folder, **on_postgresql.env)
    with played.site():
        assert "site is running" in played.refusal("restore", sample.database, "--replace")
        assert "site is running" in moving.refusal("restore", played.database)


@pytest.mark.parametrize("kept_bytes", [0, 50, 20_000])
def test_a_cut_off_backup_is_refused(sample, played, tmp_path, kept_bytes):
    (cut := tmp_path / "cut").write_bytes(sample.database.read_bytes()[:kept_bytes])
    assert "is not a whole backup" in played.refusal("restore", cut, "--replace")
    assert tables(played.database) == tables(sample.database)


def test_a_file_that_cannot_be_read_is_not_called_damaged(played):
    assert played.refusal("restore", played.folder).endswith(": Is a directory.")


def test_keeping_the_newest_deletes_only_its_own_older_backups(played, tmp_path):
    (folder := tmp_path / "nightly").mkdir()
    old = [folder / f"backup-2020010{day}-033000-000000.sqlite3" for day in (1, 2)]
    for path in [*old, other := folder / "backup-of-mine.sqlite3"]:
        path.touch()
    new = Path(played.run("backup", folder, "--keep", 2))
    assert set(folder.iterdir()) == {old[1], new, other}


def test_a_backup_never_overwrites_or_saves_an_empty_site(played, empty):
    assert "exists already" in played.refusal("backup", played.database)
    assert "Cannot write a backup" in played.refusal("backup", played.folder / "no" / "such")
    assert "no site to back up" in empty.refusal("backup")


def test_the_old_database_is_refused_after_a_move_until_the_site_goes_back(played, on_postgresql):
    moved, as_it_was = (
        Installation(played.folder, **on_postgresql.env),
        played.database.read_bytes(),
    )
    moved.run("restore", played.database)
    real = moved.attempt("backup")
    assert real.stderr == ""

    port = played.site().port
    for slip in (["--bind", port], ["party", "--bind", f"127.0.0.1:{port}"], ["prune"]):
        assert "games are in PostgreSQL: set DATABASE_URL" in played.refusal(*slip)
    assert "games are in PostgreSQL" in played.refusal("backup", "--keep", 1)
    by_django = played.attempt("backup", "--keep", 1, command=(sys.executable, "manage.py"))
    assert "games are in PostgreSQL" in by_django.stderr
    assert list((played.folder / "backups").iterdir()) == [Path(real.stdout.strip())]
    assert played.database.read_bytes() == as_it_was

    played.database.rename(played.folder / "put-away")
    assert "games are in PostgreSQL" in played.refusal("prune")
    assert "on SQLite again" in played.run("restore", real.stdout.strip())
    assert played.attempt("backup").stderr == ""
