"""Whether the session that opened a socket is still valid.

A socket keeps the user that it was opened with. Asking the database sees a sign-out, a ban, a
deletion or a new password at once, whichever process or command made it.
"""

from dataclasses import dataclass, field
from datetime import datetime

from django.contrib.sessions.models import Session
from django.db import DEFAULT_DB_ALIAS, connections
from django.utils import timezone

from accounts.models import Player

# Plain SQL, because it runs for every move.
_IS_VALID = (
    f"SELECT 1 FROM {Player._meta.db_table} player, {Session._meta.db_table} visit"
    " WHERE player.id = %s AND player.password = %s AND player.is_active"
    " AND (player.sessions_ended_at IS NULL OR player.sessions_ended_at < %s)"
    " AND visit.session_key = %s AND visit.expire_date > %s"
)


@dataclass(frozen=True)
class SignIn:
    player_id: int
    password_hash: str
    session_key: str
    opened_at: datetime = field(default_factory=timezone.now)

    def is_valid(self, now: datetime) -> bool:
        connection = connections[DEFAULT_DB_ALIAS]
        stamp = connection.ops.adapt_datetimefield_value
        player = (self.player_id, self.password_hash, stamp(self.opened_at))
        with connection.cursor() as cursor:
            cursor.execute(_IS_VALID, (*player, self.session_key, stamp(now)))
            return cursor.fetchone() is not None
