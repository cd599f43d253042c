"""Django's settings for the database, Redis and the mail server."""

import importlib
import re
from email.utils import formataddr
from pathlib import Path
from typing import Any, NamedTuple
from urllib.parse import unquote

from django.core.exceptions import ValidationError
from django.core.validators import validate_email

from sweeper_site.configuration import variables
from sweeper_site.configuration.variables import SetUpError

_SMTP_PORTS = {"smtp": 25, "smtp+tls": 587, "smtps": 465}


class MailServer(NamedTuple):
    host: str = ""
    port: int = 25
    user: str = ""
    password: str = ""
    scheme: str = "smtp"


def database(data_folder: Path) -> dict[str, Any]:
    connections = variables.number("SWEEPER_DATABASE_CONNECTIONS", 30, least=2, most=1000)
    if url := variables.text("DATABASE_URL"):
        return postgresql(url, connections)
    return sqlite(data_folder / "sweeper.sqlite3")


def sqlite(path: Path) -> dict[str, Any]:
    return {
        "ENGINE": "django.db.backends.sqlite3",
        "NAME": path,
        "OPTIONS": {
            "transaction_mode": "IMMEDIATE",
            "timeout": 5,
            # A thread does the copying. A commit's own checkpoint is still needed, though
            # rarely: under writes without a pause, only that one lets the log start again.
            "init_command": (
                "PRAGMA journal_mode=WAL; PRAGMA synchronous=NORMAL;"
                " PRAGMA wal_autocheckpoint=10000"
            ),
        },
    }


def postgresql(url: str, connections: int = 30) -> dict[str, Any]:
    _need_driver("psycopg", "DATABASE_URL", "install PostgreSQL's library libpq, and psycopg")
    from psycopg import ProgrammingError, pq
    from psycopg.conninfo import conninfo_to_dict

    try:
        options = conninfo_to_dict(url)
    except (ProgrammingError, UnicodeError):
        raise SetUpError(
            "DATABASE_URL must look like postgresql://USER:PASSWORD@HOST/DATABASE, with special"
            " characters percent-encoded. For SQLite, leave it unset."
        ) from None
    # Django insists on a name or a service. libpq would look in its own variables, such as
    # PGDATABASE, and then take the user's name.
    usual = {o.keyword.decode(): o.val.decode() for o in pq.Conninfo.get_defaults() if o.val}
    if service := options.get("service") or usual.get("service"):
        options["service"] = service
    elif not options.get("dbname"):
        options["dbname"] = usual.get("dbname") or options.get("user") or usual.get("user", "")
    pool = {
        "min_size": 2,
        "max_size": connections,
        "timeout": 5,
        # The pool doubles its wait after each failure to connect. Giving up soon makes the next
        # request try at once, so the site is back as soon as PostgreSQL is.
        "reconnect_timeout": 1,
    }
    return {
        "ENGINE": "sweeper_site.postgresql",
        "NAME": options.pop("dbname", ""),
        **{name.upper(): options.pop(name, "") for name in ("user", "password", "host", "port")},
        "OPTIONS": {"connect_timeout": 5, "tcp_user_timeout": 10_000, **options, "pool": pool},
    }


def _need_driver(module: str, variable: str, advice: str) -> None:
    """Drivers are imported only when they are asked for: a site on SQLite may not have them."""
    try:
        importlib.import_module(module)
    except ImportError as error:
        raise SetUpError(f"{variable} is set, but {module} cannot be loaded: {advice}.") from error


def redis_url() -> str:
    url = variables.url("REDIS_URL", ["redis", "rediss", "unix"], "redis://localhost:6379/0")
    if url is None:
        return ""
    return url.scheme + variables.text("REDIS_URL")[len(url.scheme) :]


def cache(redis_url: str) -> dict[str, Any]:
    # The cache holds the rate limits, and Django's usual 300 entries would forget some.
    options = {"MAX_ENTRIES": 50_000}
    if not redis_url:
        return {"BACKEND": "django.core.cache.backends.locmem.LocMemCache", "OPTIONS": options}
    return {
        "BACKEND": "sweeper_site.cache.ForgivingRedisCache",
        "LOCATION": redis_url,
        "KEY_PREFIX": "sweeper",
        "OPTIONS": options,
    }


def channel_layer(redis_url: str) -> dict[str, Any]:
    if not redis_url:
        return {"BACKEND": "channels.layers.InMemoryChannelLayer"}
    _need_driver("redis", "REDIS_URL", "install redis and channels-redis")
    from redis.connection import parse_url

    try:
        number = parse_url(redis_url).get("db", 0)  # type: ignore[no-untyped-call]
    except ValueError as error:
        raise SetUpError(f"REDIS_URL cannot be used: {error}") from error
    return {
        "BACKEND": "channels_redis.pubsub.RedisPubSubChannelLayer",
        # Redis publishes across its numbered databases, so two sites would hear each other.
        "CONFIG": {"hosts": [redis_url], "prefix": f"sweeper{number}"},
    }


def mail_server() -> MailServer:
    example = "smtp+tls://USER:PASSWORD@mail.example.org"
    url = variables.url("SWEEPER_SMTP_URL", list(_SMTP_PORTS), example)
    if url is None:
        return MailServer()
    user, password = unquote(url.username or ""), unquote(url.password or "")
    port = url.port or _SMTP_PORTS[url.scheme]
    # An unescaped /, ? or # ends the host early, which would make the user's name the server's.
    if url.path.strip("/") or url.query or url.fragment:
        raise SetUpError(
            f"SWEEPER_SMTP_URL must look like {example}, with special characters percent-encoded."
        )
    if not (user + password).isascii():
        raise SetUpError("SWEEPER_SMTP_URL needs a user and a password in ASCII.")
    # The wrong scheme for 465 hangs; plain text to 587 would give the password away.
    needed = {465: "smtps", 587: "smtp+tls"}.get(port, url.scheme)
    if url.scheme != needed:
        raise SetUpError(f"SWEEPER_SMTP_URL must start with {needed}:// for port {port}.")
    return MailServer(url.hostname or "", port, user, password, url.scheme)


def mail_sender(host: str) -> str:
    typed = variables.text("SWEEPER_MAIL_FROM")
    if not typed:
        return f"Sweeper <sweeper@{host}>"
    named = re.fullmatch(r"(.*)<(.*)>", typed)
    name, address = map(str.strip, named.groups()) if named else ("", typed)
    try:
        validate_email(address)
        # This quotes a name with a comma in it, which would otherwise read as two senders.
        return formataddr((name.strip('"'), address))
    except (ValidationError, UnicodeError) as error:
        raise SetUpError(
            f"SWEEPER_MAIL_FROM must look like Sweeper <sweeper@example.org>, not {typed!r}."
        ) from error
