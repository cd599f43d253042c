from typing import Any

from django.core.management.commands import migrate
from django.db import connection

from sweeper_site.operations import backups, locks
from sweeper_site.operations.schema import Schema


class Command(migrate.Command):
    help = "Updates the database's tables, one process at a time. Copies a SQLite database first."

    def handle(self, *args: Any, **options: Any) -> None:
        with locks.migrating():
            if connection.vendor == "sqlite" and not (
                options["plan"] or options["check_unapplied"]
            ):
                schema = Schema()
                if not schema.is_empty and (schema.is_behind or options["migration_name"]):
                    backups.back_up(path := backups.new_backup_path("before-migration"))
                    self.stdout.write(f"Copied the database to {path} before migrating it.")
            super().handle(*args, **options)
