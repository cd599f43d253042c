"""Whatever is killed half-way, the next start finishes it or undoes it."""

import os
import signal
import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import pytest
from django.db.migrations.loader import MigrationLoader

from leaderboard.moderation.rights import RIGHTS
from tests.hosting.installation import execute, tables
from tests.hosting.keep_release import RELEASES
from tests.site import ROOT, free_port

INTERRUPTED = (sys.executable, "-m", "tests.hosting.interrupted")
RECORD_OF = r"default: INSERT INTO .django_migrations.*'{}', '{}"
PERMISSIONS = r"default: INSERT INTO .auth_permission"
NAMING_A_BACKUP = r"os\.rename .*draft"


def kill(installation, before, *arguments, by=signal.SIGKILL):
    """With no arguments, it is a start that is killed."""
    arguments = arguments or ("--bind", free_port())
    done = installation.attempt(*arguments, command=INTERRUPTED, BEFORE=before, SIGNAL=by.name)
    assert done.returncode == (130 if by == signal.SIGINT else -by), done.stderr


def start(installation):
    with installation.site():
        pass


def rights(installation):
    counted = ("auth_permission", "auth_group_permissions")
    return [installation.execute(f"SELECT count(*) FROM {table}")[0][0] for table in counted]


def hidden(*folders):
    return [path for folder in folders for path in folder.glob(".*")]


def test_every_migration_can_run_in_the_one_transaction():
    assert [key for key, each in MigrationLoader(None).graph.nodes.items() if not each.atomic] == []


@pytest.mark.parametrize("kind", ["empty", "on_postgresql"])
def test_a_first_start_can_be_killed_again_and_again(request, kind, sample):
    installation = request.getfixturevalue(kind)
    kill(installation, r"os\.link .*secret-key")
    kill(installation, RECORD_OF.format("games", "0001"), by=signal.SIGINT)
    kill(installation, RECORD_OF.format("account", "0001"))
    kill(installation, PERMISSIONS)
    start(installation)
    assert rights(installation) == [rights(sample)[0], len(RIGHTS)]
    assert hidden(installation.folder) == []


def test_a_killed_upgrade_changes_nothing_and_piles_up_no_copies(empty):
    empty.folder.mkdir()
    with closing(sqlite3.connect(empty.database)) as database:
        database.executescript((RELEASES / "1.0.0.sql").read_text("utf-8"))
        # So that there is something to migrate, whatever later releases add.
        database.executescript(
            "DROP TABLE django_session; DELETE FROM django_migrations WHERE app = 'sessions'"
        )
    before = tables(empty.database), empty.execute("SELECT * FROM django_migrations")
    for step in (RECORD_OF.format("sessions", "0001"), NAMING_A_BACKUP):
        kill(empty, step)
        assert (tables(empty.database), empty.execute("SELECT * FROM django_migrations")) == before
    start(empty)
    (copy,) = (empty.folder / "backups").iterdir()
    assert (tables(copy), execute(copy, "SELECT * FROM django_migrations")) == before
    assert empty.execute("SELECT count(*) FROM django_session") == [(0,)]


def test_an_upgrade_makes_the_permissions_that_a_killed_first_start_left_out(empty, sample):
    empty.folder.mkdir()
    with closing(sqlite3.connect(empty.database)) as database:
        database.executescript((RELEASES / "1.0.0.sql").read_text("utf-8"))
    links = ("accounts_player_groups", "accounts_player_user_permissions", "auth_group_permissions")
    for table in (*links, "auth_group", "auth_permission"):
        empty.execute(f"DELETE FROM {table}")
    start(empty)
    assert rights(empty) == [rights(sample)[0], len(RIGHTS)]


def test_postgresql_takes_new_rows_and_a_new_column_in_one_upgrade(on_postgresql, tmp_path):
    steps = {
        "0001_table": "CREATE TABLE t (id int PRIMARY KEY, up int REFERENCES t INITIALLY DEFERRED)",
        "0002_rows": "INSERT INTO t VALUES (1, 1)",
        "0003_column": "ALTER TABLE t ADD more int",
    }
    (folder := tmp_path / "later").mkdir()
    (folder / "__init__.py").touch()
    earlier = []
    for name, sql in steps.items():
        (folder / f"{name}.py").write_text(
            "from django.db import migrations\nclass Migration(migrations.Migration):\n"
            f"    dependencies, operations = {earlier}, [migrations.RunSQL({sql!r})]"
        )
        earlier = [("live", name)]
    (tmp_path / "later_settings.py").write_text(
        "from sweeper_site.settings import *\nMIGRATION_MODULES = {'live': 'later'}"
    )
    manage = (sys.executable, "-m", "django")
    on_postgresql.run(
        "migrate", "live", "--settings=later_settings", command=manage, PYTHONPATH=str(tmp_path)
    )
    assert on_postgresql.execute("SELECT * FROM t") == [(1, 1, None)]


def test_the_drafts_of_killed_jobs_are_deleted_but_not_that_of_a_running_one(played, tmp_path):
    (theirs := tmp_path / "theirs").mkdir()
    env = played.site(BEFORE=NAMING_A_BACKUP, SIGNAL="SIGSTOP").env
    with subprocess.Popen([*INTERRUPTED, "backup", theirs / "slow"], cwd=ROOT, env=env) as running:
        try:
            os.waitpid(running.pid, os.WUNTRACED)
            its_own = hidden(theirs, played.folder)
            kill(played, NAMING_A_BACKUP, "backup", theirs)
            assert len(hidden(theirs)) == 2
            played.run("backup", theirs)
            assert hidden(theirs, played.folder) == its_own
        finally:
            running.send_signal(signal.SIGCONT)
    assert running.returncode == 0
    assert tables(theirs / "slow") == tables(played.database)

    # This leaves two drafts: the restore's own, and that of its copy of the database.
    kill(played, NAMING_A_BACKUP, "restore", theirs / "slow", "--replace")
    assert len(list(played.folder.rglob("draft"))) == 2
    start(played)
    assert hidden(theirs, played.folder, played.folder / "backups") == []


def test_a_draft_with_no_lock_goes_and_other_folders_stay(played, tmp_path):
    _old, starting, foreign = files = [
        tmp_path / name
        for name in (".draft-old_____/draft", ".draft-new_____/lock", ".draft-my_novel/chapter")
    ]
    for file in files:
        file.parent.mkdir()
        file.touch()
    played.run("backup", tmp_path)
    assert set(hidden(tmp_path)) == {starting.parent, foreign.parent}


def test_a_killed_restore_never_leaves_a_damaged_site_without_a_database(sample, played):
    played.database.write_bytes(b"damaged" * 1000)
    kill(played, r"os\.rename .*/sweeper\.sqlite3', -1", "restore", sample.database)
    assert played.database.read_bytes() == b"damaged" * 1000
    played.run("restore", sample.database)
    assert tables(played.database) == tables(sample.database)


def test_a_killed_restore_leaves_postgresql_its_rows_and_its_next_ids(sample, on_postgresql):
    on_postgresql.run("restore", sample.database)
    on_postgresql.execute("SELECT setval(pg_get_serial_sequence('games_game', 'id'), 500)")
    on_postgresql.execute("UPDATE games_game SET revision = 77")
    # The sequences are set last, in the order of the apps.
    kill(on_postgresql, "setval.*auth_group", "restore", sample.database, "--replace")
    assert on_postgresql.execute("SELECT DISTINCT revision FROM games_game") == [(77,)]
    next_id = "SELECT nextval(pg_get_serial_sequence('games_game', 'id'))"
    assert on_postgresql.execute(next_id) == [(501,)]
    kept = Path(on_postgresql.run("backup"))
    assert hidden(on_postgresql.folder, kept.parent) == []
