"""Finding players on a ranking by the beginning of their name."""

from datetime import datetime
from typing import NamedTuple

from accounts import names
from accounts.models import Player, Status
from leaderboard.rankings.ranking import Entry, Ranking

MOST_FOUND = 8
# A rank is found by counting, and a search runs as one types. The player's row has the exact one.
LAST_RANK = 5000


class Found(NamedTuple):
    entries: list[Entry]
    # The names of those who are not on the ranking.
    unranked: list[str]
    has_more: bool


def find(typed: str, ranking: Ranking, now: datetime) -> Found | None:
    """Case, accents, spaces and an @ in front make no difference. None if nothing was typed."""
    start = names.plain(typed).replace(" ", "").removeprefix("@")
    if not start:
        return None
    # SQLite would answer `startswith` by reading every name. A whole name comes before longer ones.
    following = Player.objects.filter(name_key__gte=start, status=Status.MEMBER).order_by(
        "name_key"
    )
    rows = following.values_list("pk", "username", "name_key")[: MOST_FOUND + 1]
    matches = [(pk, name) for pk, name, key in rows if key.startswith(start)]
    players = dict(matches[:MOST_FOUND])
    entries = ranking.entries_of(players, now, LAST_RANK)
    for entry in entries:
        del players[entry.player_id]
    return Found(entries, list(players.values()), has_more=len(matches) > MOST_FOUND)
