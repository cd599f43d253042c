"""On a real, small file system. Mounting one needs Linux and root."""

import contextlib
import os
import shutil
import subprocess
import tempfile
import warnings
from pathlib import Path

import psycopg
import pytest

from tests.hosting.installation import Installation, tables
from tests.hosting.test_health import health

OK, DOWN = (
    (200, {"database": "ok", "redis": "unused"}),
    (503, {"database": "down", "redis": "unused"}),
)


@pytest.fixture
def disk():
    # Not in pytest's folder, which PostgreSQL's user may not enter.
    with tempfile.TemporaryDirectory(prefix="sweeper-disk-") as folder:
        mount = ["mount", "-t", "tmpfs", "-o", "size=32m", "tmpfs", folder]
        if subprocess.run(mount, capture_output=True).returncode:
            reason = "Cannot mount a tmpfs, so the tests of a full disk did not run. Be root."
            warnings.warn(reason, stacklevel=1)
            pytest.skip(reason)
        yield Path(folder)
        subprocess.run(["umount", "--lazy", folder], check=True)


@contextlib.contextmanager
def filled(disk, but_for=0):
    # A running server writes too, so the free space cannot be measured first and then taken.
    with (filler := disk / "filler").open("wb", buffering=0) as file:
        with pytest.raises(OSError, match="No space left"):  # noqa: PT012
            while True:
                file.write(bytes(2**20))
        file.truncate(file.tell() - but_for)
    yield
    filler.unlink()


def is_full(folder):
    return f"The disk is full: make room on the one that holds {folder}."


@pytest.mark.parametrize("room", [0, 100_000])
def test_backing_up_restoring_and_starting_name_the_full_disk(sample, played, disk, room):
    cramped = sample.copy_to(disk / "data")
    with filled(disk, but_for=room):
        assert played.refusal("backup", disk).endswith(is_full(disk))
        assert cramped.refusal("restore", sample.database, "--replace").endswith(
            is_full(cramped.folder)
        )
        assert cramped.refusal("--bind", played.site().port) == is_full(cramped.folder)
        new = Installation(disk / "new")
        assert new.refusal("--bind", played.site().port) == is_full(new.folder)
    assert list(disk.rglob(".*")) == []
    assert tables(cramped.database) == tables(sample.database)


def test_health_follows_the_disk_and_a_backup_can_still_go_elsewhere(sample, disk, tmp_path):
    cramped = sample.copy_to(disk / "data")
    site = cramped.site()
    site.log = tmp_path / "log"
    with site:
        with filled(disk):
            assert health(site) == DOWN
            assert tables(cramped.run("backup", tmp_path)) == tables(sample.database)
        assert health(site) == OK
    assert is_full(cramped.folder) in site.log.read_text()


def test_postgresql_on_a_full_disk_or_read_only_is_not_healthy(postgres, sample, disk, tmp_path):
    (space := disk / "space").mkdir()
    shutil.chown(space, postgres.user or os.getuid())
    postgres.execute(f"CREATE TABLESPACE small LOCATION '{space}'")
    postgres.execute("CREATE DATABASE cramped TABLESPACE small")
    cramped = Installation(tmp_path, DATABASE_URL=f"{postgres.url.rpartition('/')[0]}/cramped")
    try:
        with cramped.site() as site:
            with filled(disk):
                # After an autovacuum even connecting needs room, for PostgreSQL's init file.
                with pytest.raises(psycopg.OperationalError, match=r"No space left|init file"):
                    cramped.execute("INSERT INTO django_session VALUES ('key', '', now())")
                assert health(site) == DOWN
            assert health(site) == OK
        with filled(disk):
            for command in (("restore", sample.database), ("--bind", site.port)):
                # A connection that fails has no code to go by, so its own words are passed on.
                said = cramped.refusal(*command)
                assert "The disk is full on the PostgreSQL server" in said or "init file" in said
        postgres.execute("ALTER DATABASE cramped SET default_transaction_read_only = on")
        assert "PostgreSQL is read-only" in cramped.refusal("--bind", site.port)
    finally:
        postgres.execute("DROP DATABASE cramped WITH (FORCE)")
        postgres.execute("DROP TABLESPACE small")


def test_a_read_only_sqlite_file_is_not_healthy(played):
    # A write version that SQLite does not know makes the file read-only, for root too.
    with played.site() as site, played.database.open("r+b", buffering=0) as file:
        file.seek(18)
        file.write(b"\3")
        assert health(site) == DOWN
    assert f"{played.database} is read-only" in played.refusal("--bind", site.port)
