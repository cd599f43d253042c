"""Whether the session that opened a socket is still valid.

A socket keeps the user that it was opened with. Asking the database sees a sign-out, a ban, a
deletion or a new password at once, whichever process or command made it.
"""

from dataclasses import dataclass
from datetime import UTC, datetime
from typing import Any, Self

from django.contrib.sessions.models import Session
from django.db import connection
from django.utils import timezone

from accounts.models import MAY_PLAY, Player

# Plain SQL, because it runs for every move.
_ENDED = f"""
    SELECT column1 FROM (VALUES {{}}) AS asked WHERE NOT EXISTS (
        SELECT 1 FROM {Player._meta.db_table} player, {Session._meta.db_table} visit
        WHERE player.id = column2 AND player.password = column3
        AND player.status IN ({", ".join(f"'{status}'" for status in MAY_PLAY)})
        AND COALESCE(player.sessions_ended_at, column4) = column4
        AND visit.session_key = column5 AND visit.expire_date > %s
    )
"""


@dataclass(frozen=True)
class SignIn:
    player_id: int
    password_hash: str
    session_key: str
    # The player's last ban, compared for equality so that the clock plays no part.
    sessions_ended_at: datetime
    is_guest: bool = False

    @classmethod
    def of(cls, player: Player, session_key: str | None) -> Self:
        ended_at = player.sessions_ended_at or datetime.fromtimestamp(0, UTC)
        return cls(player.pk, player.password, session_key or "", ended_at, player.is_guest)


def ended(sign_ins: list[SignIn]) -> list[SignIn]:
    """Those that are no longer valid, found with one query."""
    stamp, values = connection.ops.adapt_datetimefield_value, list[Any]()
    for index, one in enumerate(sign_ins):
        banned_at = stamp(one.sessions_ended_at)
        values += (index, one.player_id, one.password_hash, banned_at, one.session_key)
    rows = ", ".join(["(%s, %s, %s, %s, %s)"] * len(sign_ins))
    with connection.cursor() as cursor:
        cursor.execute(_ENDED.format(rows), [*values, stamp(timezone.now())])
        return [sign_ins[index] for (index,) in cursor.fetchall()]
