"""Whether the session that opened a socket still stands.

A socket keeps the user that it was opened with. Asking the database sees a sign-out, a ban, a
deletion or a new password at once, whichever process or command made it.
"""

from datetime import datetime
from typing import NamedTuple

from django.contrib.sessions.models import Session
from django.db import DEFAULT_DB_ALIAS, connections

from accounts.models import Player

# Plain SQL, because it runs for every move.
_STANDS = (
    f"SELECT 1 FROM {Player._meta.db_table} player, {Session._meta.db_table} visit"
    " WHERE player.id = %s AND player.password = %s AND player.is_active"
    " AND visit.session_key = %s AND visit.expire_date > %s"
)


class SignIn(NamedTuple):
    player_id: int
    password_hash: str
    session_key: str

    def stands(self, now: datetime) -> bool:
        connection = connections[DEFAULT_DB_ALIAS]
        with connection.cursor() as cursor:
            cursor.execute(_STANDS, (*self, connection.ops.adapt_datetimefield_value(now)))
            return cursor.fetchone() is not None
