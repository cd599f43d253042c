"""`sweeper [--bind HOST:PORT] [--lan]` serves the site, `sweeper party` a party on the local
network, and `sweeper COMMAND` manages the site."""

import argparse
import os
import sqlite3
import sys
from pathlib import Path

import django
from django.conf import settings
from django.core.management import CommandError, execute_from_command_line, get_commands
from django.db import DataError, IntegrityError
from django.db import Error as DatabaseError

from sweeper_site.configuration import variables
from sweeper_site.configuration.variables import SetUpError
from sweeper_site.operations import databases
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
        if arguments[:1] == ["party"]:
            _serve_party(arguments[1:])
        elif arguments and not arguments[0].startswith("-"):
            _manage(arguments)
        else:
            _serve(arguments)
    except (SetUpError, CommandError) as error:
        sys.exit(str(error))
    except (DataError, IntegrityError):
        # These are a command's own fault, not the set-up's, and need their traceback.
        raise
    except (DatabaseError, sqlite3.Error) as error:
        sys.exit(databases.explain(error))
    except KeyboardInterrupt:
        sys.exit(130)


def _serve(arguments: list[str]) -> None:
    options = _parser().parse_args(arguments)
    bind = _claim(options.bind, options.lan)
    django.setup()
    from sweeper_site.operations import startup

    startup.start(bind, _program())


def _serve_party(arguments: list[str]) -> None:
    options = _party_parser().parse_args(arguments)
    # A site with a public address is reached there, through its proxy.
    is_lan = not variables.text("SWEEPER_PUBLIC_URL")
    bind = _claim(options.bind, is_lan)
    if is_lan:
        _open_only_the_party()
    django.setup()
    if not settings.SWEEPER_GUESTS:
        raise SetUpError(
            "This site takes no guests, and a party's host and players are guests. Set"
            " SWEEPER_GUESTS=true: on a members-only site they see the party and nothing else."
        )
    from sweeper_site.operations import party, startup

    greeting = party.greeting(bind, _program(), options.new, options.resume)
    startup.start(bind, _program(), lambda: greeting)


def _claim(address: str, is_lan: bool) -> Bind:
    # A container's command has no shell to fill in $PORT.
    bind = Bind.parse(os.path.expandvars(address), "0.0.0.0" if is_lan else "127.0.0.1").claim()
    # Whoever listens beyond this machine means to be visited from there.
    if is_lan or bind.host not in ("127.0.0.1", "::1"):
        os.environ |= {"SWEEPER_LAN": "true", "SWEEPER_LAN_URLS": " ".join(bind.urls())}
    return bind


def _open_only_the_party() -> None:
    """The data folder may hold a site that only this machine, or only its members, could see.

    Nothing stored says so, so the rest stays shut unless a variable opens it.
    """
    if variables.flag("SWEEPER_MEMBERS_ONLY", True):
        sign_up = "code" if variables.text("SWEEPER_JOIN_CODE") else "closed"
        usual = {
            "SWEEPER_MEMBERS_ONLY": "true",
            "SWEEPER_GUESTS": "true",
            "SWEEPER_SIGN_UP": sign_up,
        }
        os.environ |= {name: variables.text(name, value) for name, value in usual.items()}


def _manage(arguments: list[str]) -> None:
    django.setup()
    from sweeper_site.operations import startup

    command, asks_for_help = arguments[0], not {"-h", "--help"}.isdisjoint(arguments)
    if command in get_commands().keys() - _WITHOUT_DATABASE and not asks_for_help:
        # A restore is the way back to SQLite.
        if command != "restore":
            databases.current().refuse_if_moved()
        if command not in _WITHOUT_MIGRATING:
            startup.migrate_if_needed()
    execute_from_command_line([_program(), *arguments])


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog=_program(),
        usage=(
            "%(prog)s [--bind HOST:PORT] [--lan]\n       %(prog)s party [--bind HOST:PORT]"
            " [--new | --resume CODE]"
            "\n       %(prog)s COMMAND ..."
        ),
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


def _party_parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog=f"{_program()} party",
        description="Serves a party on the local network, and prints how to join and to host it.",
        allow_abbrev=False,
    )
    parser.add_argument(
        "--bind", default="8000", metavar="HOST:PORT", help="where to listen (0.0.0.0:8000)"
    )
    which = parser.add_mutually_exclusive_group()
    which.add_argument("--new", action="store_true", help="do not take up the last party again")
    which.add_argument("--resume", metavar="CODE", help="take up this party, however old it is")
    return parser


def _program() -> str:
    """The command as its user would type it."""
    if name := os.environ.get("SWEEPER_PROGRAM"):
        return name
    return "sweeper" if Path(sys.argv[0]).stem == "sweeper" else "python -m sweeper_site"
