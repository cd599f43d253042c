"""Lets one process migrate at a time, and shows which processes serve the database.

A lock on this machine is a transaction on an empty SQLite file: that works on every system, and
ends with its process however the process ends.
"""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Any

from django.conf import settings
from django.db import connection
from django.utils.crypto import salted_hmac

_MIGRATION_LOCK = int.from_bytes(b"sweeper")
_A_DAY = 24 * 60 * 60
_NAME = "sweeper key "


@contextmanager
def holding(path: Path, wait_seconds: float = _A_DAY) -> Iterator[None]:
    with closing(sqlite3.connect(path, wait_seconds, isolation_level=None)) as lock:
        # With its journal in memory, the lock needs no room on the disk.
        lock.executescript("PRAGMA journal_mode=MEMORY; BEGIN EXCLUSIVE")
        yield


def is_held(path: Path) -> bool:
    try:
        with holding(path, wait_seconds=0):
            return False
    except sqlite3.OperationalError as error:
        if error.sqlite_errorname != "SQLITE_BUSY":
            raise
        return True


@contextmanager
def migrating() -> Iterator[None]:
    if connection.vendor == "sqlite":
        with holding(settings.DATA_DIR / "migrating.lock"):
            yield
    else:
        with direct_connection() as lock, lock.transaction():
            lock.execute("SELECT pg_advisory_xact_lock(%s)", [_MIGRATION_LOCK])
            yield


@contextmanager
def serving() -> Iterator[None]:
    """Show this process to `other_servers` elsewhere. Enter it before the first query."""
    if connection.vendor == "sqlite":
        with closing(sqlite3.connect(settings.DATA_DIR / "serving.lock")) as lock:
            lock.executescript("BEGIN; SELECT * FROM sqlite_master")
            yield
    else:
        # PostgreSQL lists this name beside each of the pool's connections.
        connection.settings_dict["OPTIONS"]["application_name"] = _NAME + key_fingerprint()
        yield


def other_servers() -> set[str]:
    """The fingerprints of the secret keys with which other processes are serving this database."""
    if connection.vendor == "sqlite":
        return {key_fingerprint()} if sqlite_is_served() else set()
    with direct_connection() as observer:
        names = observer.execute(
            "SELECT substr(application_name, %s) FROM pg_stat_activity"
            " WHERE datname = current_database() AND starts_with(application_name, %s)"
            " AND pid <> pg_backend_pid()",
            [len(_NAME) + 1, _NAME],
        )
        return {fingerprint for (fingerprint,) in names}


def sqlite_is_served() -> bool:
    return is_held(settings.DATA_DIR / "serving.lock")


def key_fingerprint() -> str:
    return salted_hmac("fingerprint", "", algorithm="sha256").hexdigest()[:8]


def direct_connection() -> Any:
    """A connection to PostgreSQL outside the pool, which would hide why it cannot connect."""
    with connection.wrap_database_errors:
        return connection.Database.connect(**connection.get_connection_params())  # type: ignore[attr-defined]
