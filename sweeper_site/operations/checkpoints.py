"""Copies SQLite's write-ahead log into the database, on a thread of its own.

SQLite would make a commit do that, and wait for the disk, with every player's move behind it.
"""

import logging
import threading
import time

from django.db import Error as DatabaseError
from django.db import connection

logger = logging.getLogger(__name__)

INTERVAL_SECONDS = 1


def keep_up() -> None:
    if connection.vendor == "sqlite":
        threading.Thread(target=_checkpoint_for_ever, name="checkpoints", daemon=True).start()


def _checkpoint_for_ever() -> None:
    # The first comes at once: while a connection is open SQLite keeps its index file, without which
    # nothing could be read from a full disk, not even by a backup.
    while True:
        try:
            with connection.cursor() as cursor:
                # A passive one takes no lock that a writer needs.
                cursor.execute("PRAGMA wal_checkpoint(PASSIVE)").fetchall()
        except DatabaseError as error:
            # Nothing is lost, and the writes that fail for the same reason are logged as errors.
            logger.debug("A checkpoint failed: %s", error)
            connection.close()
        time.sleep(INTERVAL_SECONDS)
