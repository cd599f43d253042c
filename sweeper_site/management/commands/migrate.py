from typing import Any

from django.core.management.commands import migrate
from django.db import connection, transaction

from sweeper_site.operations import backups, copies, databases
from sweeper_site.operations.schema import Schema


class Command(migrate.Command):
    """Django's own commits a migration's tables before its record, and the permissions after all.

    This one runs in one transaction, so a run that fails or is killed leaves nothing half done.
    """

    help = "Updates the database's tables, wholly or not at all. Keeps a copy of a SQLite database."

    def handle(self, *args: Any, **options: Any) -> None:
        if options["plan"] or options["check_unapplied"]:
            super().handle(*args, **options)
            return
        database, copy = databases.current(), None
        # SQLite remakes tables with foreign keys off, and cannot turn them off in a transaction.
        with database.migrating(), connection.constraint_checks_disabled(), transaction.atomic():
            schema = Schema()
            changes_a_site = not schema.is_empty and (schema.is_behind or options["migration_name"])
            super().handle(*args, **options)
            if changes_a_site and database.IS_COPIED_BEFORE_MIGRATING:
                # Another connection still reads the old tables. Copying them last means that a
                # migration which fails at every start does not fill the disk with copies.
                backups.back_up(copy := copies.new_path(copies.BEFORE_MIGRATION))
        if copy:
            self.stdout.write(f"Copied the database to {copy} as it was before migrating.")

    def migration_progress_callback(
        self, action: str, migration: Any = None, fake: bool = False
    ) -> None:
        if action in ("apply_success", "unapply_success"):
            databases.current().end_migration()
        super().migration_progress_callback(action, migration, fake)
