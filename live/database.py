"""The database connection of a thread that serves sockets, where no request's end closes it."""

import contextlib
from collections.abc import Iterator

from django.db import connection


@contextlib.contextmanager
def thread_connection() -> Iterator[None]:
    """Wrap one job. After a failure the connection may be broken, so the next job opens another."""
    try:
        yield
    except Exception:
        connection.close()
        raise
    # A pooled connection goes back. SQLite's is kept, as opening one costs more than a move.
    if connection.vendor != "sqlite":
        connection.close()
