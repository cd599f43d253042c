import sys
from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.hosting.installation import execute, tables
from tests.site import free_port

COUNT_PLAYERS = "from accounts.models import Player; print(Player.objects.count())"


@pytest.mark.parametrize("kind", ["empty", "on_postgresql"])
def test_processes_that_start_together_migrate_once(request, kind):
    installation = request.getfixturevalue(kind)
    with ThreadPoolExecutor(3) as pool:
        runs = [pool.submit(installation.run, "shell", "-v0", "-c", COUNT_PLAYERS) for _ in "abc"]
    assert [run.result() for run in runs] == ["0"] * 3
    applied = installation.execute("SELECT app, name FROM django_migrations")
    assert len(applied) == len(set(applied))
    assert not (installation.folder / "backups").exists()


def test_sqlite_is_copied_before_it_is_migrated_and_only_then(played):
    played.execute("DELETE FROM django_migrations WHERE app = 'sessions'")
    played.execute("DROP TABLE django_session")
    before = tables(played.database)
    with played.site() as site:
        (copy,) = (played.folder / "backups").iterdir()
    assert f"Copied the database to {copy}" in site.log.read_text()
    assert tables(copy) == before
    assert tables(played.database) == before | {"django_session": []}
    played.run("migrate")
    assert list(copy.parent.iterdir()) == [copy]


def test_going_back_with_manage_py_makes_a_copy_too(played):
    played.run("migrate", "sessions", "zero", command=(sys.executable, "manage.py"))
    (copy,) = (played.folder / "backups").iterdir()
    assert execute(copy, "SELECT count(*) FROM django_session") == [(1,)]


def test_a_newer_releases_database_is_left_alone(played):
    played.execute(
        "INSERT INTO django_migrations VALUES (999, 'games', '0099_later', '2030-01-01')"
    )
    assert "newer release (it has games.0099_later)" in played.refusal("--bind", free_port())
