"""`sweeper [--bind HOST:PORT] [--lan]` serves the site; `sweeper COMMAND` manages it."""

import argparse
import os
import sqlite3
import sys
from pathlib import Path

import django
from django.core.management import CommandError, execute_from_command_line, get_commands
from django.db import DataError, IntegrityError
from django.db import Error as DatabaseError

from sweeper_site.configuration.variables import SetUpError
from sweeper_site.operations import old_database, storage
from sweeper_site.server.listening import Bind

_WITHOUT_DATABASE = {"check", "diffsettings", "sendtestemail", "makemessages", "compilemessages"}
# These must find the tables as they are.
_WITHOUT_MIGRATING = {
    *("backup", "restore", "dbshell", "migrate"),
    *("makemigrations", "showmigrations", "sqlmigrate", "squashmigrations"),
}


def main() -> None:
    os.environ["DJANGO_SETTINGS_MODULE"] = "sweeper_site.settings"
    # The database holds sessions and password hashes, and its folder may be open to others.
    os.umask(0o077)
    arguments = sys.argv[1:]
    try:
        if arguments and not arguments[0].startswith("-"):
            _manage(arguments)
        else:
            _serve(arguments)
    except (SetUpError, CommandError) as error:
        sys.exit(str(error))
    except (DataError, IntegrityError):
        # These are a command's own fault, not the set-up's, and need their traceback.
        raise
    except (DatabaseError, sqlite3.Error) as error:
        sys.exit(storage.explain(error))
    except KeyboardInterrupt:
        sys.exit(130)


def _serve(arguments: list[str]) -> None:
    options = _parser().parse_args(arguments)
    # A container's command has no shell to fill in $PORT.
    address = os.path.expandvars(options.bind)
    bind = Bind.parse(address, "0.0.0.0" if options.lan else "127.0.0.1").claim()
    # Whoever listens beyond this machine means to be visited from there.
    if options.lan or bind.host not in ("127.0.0.1", "::1"):
        os.environ["SWEEPER_LAN"] = "true"
    django.setup()
    from sweeper_site.operations import startup

    startup.start(bind, _program())


def _manage(arguments: list[str]) -> None:
    django.setup()
    from sweeper_site.operations import startup

    command, asks_for_help = arguments[0], not {"-h", "--help"}.isdisjoint(arguments)
    if command in get_commands().keys() - _WITHOUT_DATABASE and not asks_for_help:
        old_database.warn(command)
        if command not in _WITHOUT_MIGRATING:
            startup.migrate_if_needed()
    execute_from_command_line([_program(), *arguments])


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog=_program(),
        usage="%(prog)s [--bind HOST:PORT] [--lan]\n       %(prog)s COMMAND ...",
        description="Serves Sweeper, a Minesweeper site, or runs one of its commands.",
        epilog="Commands: createsuperuser, backup, restore, prune; `%(prog)s help` lists them all.",
        allow_abbrev=False,
    )
    parser.add_argument(
        "--bind", default="8000", metavar="HOST:PORT", help="where to listen (127.0.0.1:8000)"
    )
    parser.add_argument(
        "--lan", action="store_true", help="serve everyone on the local network, over plain HTTP"
    )
    return parser


def _program() -> str:
    """The command as its user would type it."""
    if name := os.environ.get("SWEEPER_PROGRAM"):
        return name
    return "sweeper" if Path(sys.argv[0]).stem == "sweeper" else "python -m sweeper_site"
