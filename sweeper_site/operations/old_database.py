"""Notices when a site that has moved to PostgreSQL is run without DATABASE_URL.

The note is a file of its own, because the SQLite database must stay as it was.
"""

import sys
from contextlib import suppress
from pathlib import Path

from django.conf import settings
from django.db import connection

from sweeper_site.configuration.variables import SetUpError

_VERBS = {"serve": "serves", "backup": "saves", "restore": "replaces"}


def note_the_move() -> None:
    # A site on PostgreSQL needs no room in its data folder, so this must not stop it.
    with suppress(OSError):
        _note().touch()


def forget_the_move() -> None:
    _note().unlink(missing_ok=True)


def is_in_use() -> bool:
    return connection.vendor == "sqlite" and _note().exists()


def warn(command: str) -> None:
    if not is_in_use():
        return
    path = Path(connection.settings_dict["NAME"])
    advice = f"Set DATABASE_URL, or delete {_note()} if you mean to use SQLite."
    # Only a restore has a reason to make a new database here.
    if not path.exists() and command != "restore":
        raise SetUpError(f"This site's games are in PostgreSQL. {advice}")
    verb = _VERBS.get(command, "uses")
    print(
        f"Warning: this {verb} the old SQLite database, {path}. The site has moved to PostgreSQL."
        f" {advice}",
        file=sys.stderr,
    )


def _note() -> Path:
    return Path(settings.DATA_DIR, "moved-to-postgresql")
