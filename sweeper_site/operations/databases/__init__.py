"""All that running a site does differently on SQLite and on PostgreSQL: one module for each."""

from collections.abc import Callable
from contextlib import AbstractContextManager
from pathlib import Path
from typing import Protocol

from django.conf import settings
from django.db import connection

from sweeper_site.operations import disks
from sweeper_site.operations.databases import postgresql, sqlite


class Database(Protocol):
    IS_COPIED_BEFORE_MIGRATING: bool

    def describe_data_folder(self) -> str:
        """For the greeting."""

    def refuse_if_moved(self) -> None:
        """Raise SetUpError if the site's games are in another database now."""

    def migrating(self) -> AbstractContextManager[None]:
        """A lock that lets one process migrate at a time."""

    def end_migration(self) -> None:
        """Make way for the next migration of the same transaction."""

    def serving(self) -> AbstractContextManager[None]:
        """Show this process to `other_servers` elsewhere. Enter it before the first query."""

    def other_servers(self) -> set[str]:
        """The fingerprints of the secret keys with which other processes serve this database."""

    def begin_serving(self) -> None:
        """Call it last before serving, when the tables are ready."""

    def check_writable(self) -> None:
        """Raise a DatabaseError or an OSError unless a move could be stored now."""

    def advice(self, code: str, reason: str) -> str:
        """What a host can do about an error."""

    def check_before_copying(self) -> None:
        """Raise unless `copy_to` can make a whole backup."""

    def copy_to(self, draft: Path) -> None:
        """Fill an empty file with the database as it is at one moment."""

    def replace_with(self, draft: Path, keep_old: Callable[[], Path | None]) -> Path | None:
        """Hold what a checked backup holds. Gives the path at which the old data was kept."""


def current() -> Database:
    if connection.vendor == "sqlite":
        return sqlite
    return postgresql


def explain(error: Exception) -> str:
    """One line about an error of the site's own database."""
    reason = str(error).strip().partition("\n")[0].rstrip(".")
    full_disk = disks.which_is_full(error, settings.DATA_DIR)
    return full_disk or current().advice(disks.error_code(error), reason)
