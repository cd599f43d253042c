"""How a database's tables stand to this release's migrations."""

from django.core.management import CommandError
from django.db import DEFAULT_DB_ALIAS, connections
from django.db.migrations.executor import MigrationExecutor


class Schema:
    def __init__(self, alias: str = DEFAULT_DB_ALIAS) -> None:
        executor = MigrationExecutor(connections[alias])
        loader = executor.loader
        replaced = {old for new in loader.replacements.values() for old in new.replaces}
        unknown = set(loader.applied_migrations) - set(loader.disk_migrations) - replaced
        self.is_empty = not loader.applied_migrations
        self.is_behind = bool(executor.migration_plan(loader.graph.leaf_nodes()))
        self._from_later = sorted(key for key in unknown if key[0] in loader.migrated_apps)

    def refuse_if_newer(self, what: str) -> None:
        if self._from_later:
            raise CommandError(
                f"{what} is from a newer release (it has {'.'.join(self._from_later[-1])}):"
                " upgrade Sweeper, or restore a backup that this release made."
            )
