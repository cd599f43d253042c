from typing import Any

from django.core.management.commands import migrate
from django.db import connection, transaction
from django.db.migrations.recorder import MigrationRecorder

from sweeper_site.operations import backups, locks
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
        # Release 1.0, if it was killed, may have left an app's first tables without their record.
        options["fake_initial"] = True
        copy = None
        # SQLite remakes tables with foreign keys off, and cannot turn them off in a transaction.
        with locks.migrating(), connection.constraint_checks_disabled(), transaction.atomic():
            _record_auth_tables()
            schema = Schema()
            changes_a_site = not schema.is_empty and (schema.is_behind or options["migration_name"])
            super().handle(*args, **options)
            if changes_a_site and connection.vendor == "sqlite":
                # Another connection still reads the old tables. Copying them last means that a
                # migration which fails at every start does not fill the disk with copies.
                backups.back_up(copy := backups.new_backup_path("before-migration"))
        if copy:
            self.stdout.write(f"Copied the database to {copy} as it was before migrating.")

    def migration_progress_callback(
        self, action: str, migration: Any = None, fake: bool = False
    ) -> None:
        if action in ("apply_success", "unapply_success") and connection.vendor == "postgresql":
            # PostgreSQL will not alter a table whose new rows still await their foreign key checks.
            connection.check_constraints()
        super().migration_progress_callback(action, migration, fake)


def _record_auth_tables() -> None:
    """`fake_initial` misses these: it looks for the players' table too, which comes later."""
    recorder = MigrationRecorder(connection)
    apps = {app for app, _ in recorder.applied_migrations()}
    if apps == {"contenttypes"} and "auth_group" in connection.introspection.table_names():
        recorder.record_applied("auth", "0001_initial")
