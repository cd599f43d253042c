"""What happens between reading the settings and serving."""

import sys
from collections.abc import Callable, Iterable, Iterator

from django.conf import settings
from django.core.management import call_command
from django.db import connections

from accounts import deletion, merging
from accounts.models import Player, Status
from sweeper_site.configuration.variables import SetUpError
from sweeper_site.operations import databases, drafts, secret_key
from sweeper_site.operations.health import redis_state
from sweeper_site.operations.schema import Schema
from sweeper_site.server.listening import Bind

# What `check --deploy` asks for.
_SAFE_KEY_LENGTH = 50


def migrate_if_needed() -> None:
    with databases.current().migrating():
        schema = Schema()
    schema.refuse_if_newer("The database")
    if schema.is_behind:
        call_command("migrate", verbosity=0, interactive=False, skip_checks=True, stdout=sys.stderr)


def start(bind: Bind, program: str, prepare: Callable[[], Iterable[str]] = tuple) -> None:
    """`prepare` runs once the database is ready, and gives the last lines of the greeting."""
    _refuse_to_verify_without_mail()
    database = databases.current()
    database.refuse_if_moved()
    others = database.other_servers()
    _refuse_another_key(others)
    drafts.delete_abandoned()
    with database.serving():
        migrate_if_needed()
        _check_database()
        deletion.finish_interrupted()
        merging.finish_interrupted()
        # Again, now that others can see this process: two may have started at the same moment.
        _refuse_another_key(database.other_servers())
        lines = [*_addresses(bind), *_advice(program, has_other_servers=bool(others)), *prepare()]
        connections.close_all()
        # Imported late, because it installs Twisted's reactor.
        from sweeper_site.server.serving import serve

        database.begin_serving()
        serve(bind.host, bind.port, "\n".join(lines))


def _check_database() -> None:
    try:
        databases.current().check_writable()
    except OSError as error:
        raise SetUpError(databases.explain(error)) from error


def _refuse_to_verify_without_mail() -> None:
    if settings.SWEEPER_VERIFY_EMAIL and not settings.SWEEPER_CAN_MAIL:
        raise SetUpError(
            "SWEEPER_VERIFY_EMAIL needs mail, or no new player could sign in: set SWEEPER_SMTP_URL,"
            " or turn it off."
        )


def _refuse_another_key(fingerprints: set[str]) -> None:
    if fingerprints - {secret_key.fingerprint()}:
        raise SetUpError(
            "Another process serves this database with a different secret key, so players would"
            " be signed out as they pass between the two. Set the same SECRET_KEY for all of"
            " them; to change the key, stop them all first."
        )


def _addresses(bind: Bind) -> Iterator[str]:
    if settings.SWEEPER_PUBLIC_URL:
        yield f"Sweeper is at {settings.SWEEPER_PUBLIC_URL}/ (listening on {bind})"
    else:
        yield f"Sweeper is at {' and '.join(bind.urls())}"
    yield f"Data folder: {databases.current().describe_data_folder()}"


def _advice(program: str, has_other_servers: bool) -> Iterator[str]:
    if not Player.objects.filter(is_superuser=True, status=Status.MEMBER).exists():
        yield f"There is no admin yet. To make one: {program} createsuperuser"
    if has_other_servers and not settings.REDIS_URL:
        yield (
            "Warning: another process serves this database. Set REDIS_URL for both, or live"
            " updates will be late and each will keep its own rate limits."
        )
    if redis_state() == "down":
        yield "Warning: Redis does not answer. Games work, and live updates wait for it."
    if settings.SWEEPER_PUBLIC_URL and not settings.SWEEPER_CAN_MAIL:
        yield "Warning: only an admin can reset a password. Set SWEEPER_SMTP_URL to send mail."
    if settings.SWEEPER_VERIFY_EMAIL and not settings.EMAIL_HOST:
        yield "Warning: mail is printed here, not sent. Set SWEEPER_SMTP_URL to send it."
    if settings.SWEEPER_JOIN_CODE and settings.SWEEPER_SIGN_UP == "open":
        yield "Warning: sign-up is open to all. Set SWEEPER_SIGN_UP=code to ask for the join code."
    if settings.SWEEPER_PUBLIC_URL and len(settings.SECRET_KEY) < _SAFE_KEY_LENGTH:
        yield (
            "Warning: SECRET_KEY is short, and whoever guesses it can forge links and sessions."
            " Make one with: openssl rand -hex 32"
        )
    for name in settings.UNKNOWN_VARIABLES:
        yield f"Warning: {name} is not a setting, and is ignored. docs/hosting.md lists them all."
    if settings.DEBUG:
        yield "Warning: SWEEPER_DEBUG is on, so error pages show the site's insides."
