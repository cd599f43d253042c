from pathlib import Path
from typing import Any

from django.core.management.commands import migrate
from django.db import connection

from sweeper_site.operations import files, locks
from sweeper_site.operations.schema import Schema


class Command(migrate.Command):
    help = "Updates the database's tables, one process at a time. Copies a SQLite database first."

    def handle(self, *args: Any, **options: Any) -> None:
        with locks.turn_to_migrate():
            if connection.vendor == "sqlite" and not (
                options["plan"] or options["check_unapplied"]
            ):
                self._keep_a_copy(may_go_back=bool(options["migration_name"]))
            super().handle(*args, **options)

    def _keep_a_copy(self, may_go_back: bool) -> None:
        schema = Schema()
        if schema.is_empty or not (schema.is_behind or may_go_back):
            return
        path = files.new_backup_path("before-migration")
        with files.draft_of(path) as draft:
            files.copy_sqlite(Path(connection.settings_dict["NAME"]), draft)
        self.stdout.write(f"Copied the database to {path} before migrating it.")
