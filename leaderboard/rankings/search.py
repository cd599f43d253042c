"""Finding players on a ranking by the beginning of their name."""

from datetime import datetime
from typing import NamedTuple

from accounts import names
from leaderboard.rankings.listing import Line, Listing

MOST_FOUND = 8
# A rank is found by counting, and a search runs as one types. The player's row has the exact one.
LAST_RANK = 5000


class Match(NamedTuple):
    name: str
    # None for a player who is not on the ranking.
    entry: Line | None


class Found(NamedTuple):
    matches: list[Match]
    has_more: bool


def find(typed: str, ranking: Listing, now: datetime) -> Found | None:
    """Case, accents, spaces and an @ in front make no difference. None if nothing was typed.

    The name that was typed comes first, then that name with other accents, then the rest by rank.
    """
    name = names.tidy(typed).replace(" ", "").removeprefix("@")
    if not (start := names.plain(name)):
        return None
    # SQLite would answer `startswith` by reading every name. A whole name comes before longer ones.
    following = ranking.players.filter(name_key__gte=start)
    rows = following.order_by("name_key").values_list("pk", "username", "name_key")
    beginning = [(pk, each) for pk, each, key in rows[: MOST_FOUND + 1] if key.startswith(start)]
    players = dict(beginning[:MOST_FOUND])
    entries = ranking.entries_of(players, now, LAST_RANK)
    matches = [Match(players.pop(entry.player_id), entry) for entry in entries]
    matches += [Match(each, None) for each in players.values()]
    key = names.key(name)
    matches.sort(key=lambda each: (names.key(each.name) != key, names.plain(each.name) != start))
    return Found(matches, has_more=len(beginning) > MOST_FOUND)
