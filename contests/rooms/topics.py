"""The names of the live topics that show a room, and telling their pages of a change."""

from collections.abc import Hashable
from datetime import datetime
from threading import Lock

from cachetools import LRUCache, cached
from django.core.signing import BadSignature, Signer
from django.db.models import Q

from accounts.models import Player
from contests import limits
from contests.rooms.models import TOURNAMENTS, Room, RoomKind
from games.kinds import Kind
from games.models import Game
from leaderboard.groups.models import Membership
from live.publishing import refresh_after_commit

RACE, RACES = "race", "races"
OPEN_RACES = f"{RACES}.open"
PARTY, PARTY_MEMBERS, PARTY_SCREEN = "party", "party-members", "party-screen"
# A tournament's own list changes only between rounds: 200 pages could not follow every move.
TOURNAMENT = "tournament"
TOURNAMENT_LEADERS, TOURNAMENT_SCREEN = "tournament-leaders", "tournament-screen"
BANNER = "own-race"
COOP = "coop"

_SALT = "contests.parties"


def of_race(code: str) -> str:
    return f"{RACE}.{code}"


def signed(kind: str, name: str | int) -> str:
    """Anyone may watch a topic whose name they know. This one only a page can have told them."""
    return f"{kind}.{Signer(salt=_SALT).sign(str(name))}"


def unsigned(signed_name: str) -> str | None:
    try:
        return Signer(salt=_SALT).unsign(signed_name)
    except BadSignature:
        return None


def readers(signed_code: str) -> set[int] | None:
    """Whoever has left a room's group gets nothing more by a name that their page was told."""
    group = Room.objects.filter(code=unsigned(signed_code)).values_list("group", flat=True).first()
    return None if group is None else Membership.objects.filter(group=group).player_ids()


def refresh(room: Room) -> None:
    for topic in _showing_progress(room.kind, room.code):
        refresh_after_commit(topic)
    if room.kind == RoomKind.PARTY:
        refresh_after_commit(signed(PARTY_MEMBERS, room.code))
    if room.kind in TOURNAMENTS:
        refresh_after_commit(signed(TOURNAMENT, room.code))
    if is_open_race := room.kind == RoomKind.OPEN_RACE:
        refresh_after_commit(OPEN_RACES)
    if is_open_race or (room.due_at and not room.next_round_at):
        for player_id in room.members.values_list("player_id", flat=True):
            refresh_banner(player_id)


def refresh_progress(game: Game) -> None:
    """It is on the path of a move, so it reads nothing after a round's first."""
    for topic in _showing_game(game):
        refresh_after_commit(topic)


def refresh_banner(player_id: int) -> None:
    refresh_after_commit(signed(BANNER, player_id))


def refresh_rooms_of(player: Player, now: datetime) -> None:
    """Pages of older rooms catch up within seconds, when `live` reads their topics again."""
    is_theirs = Q(host=player) | Q(pk__in=player.memberships.values("room"))
    is_recent = Q(changed_at__gt=now - limits.ROOM_WATCHED_FOR)
    for room in Room.objects.filter(is_theirs, is_recent):
        refresh(room)


def _showing_progress(kind: str, code: str) -> tuple[str, ...]:
    if kind == RoomKind.PARTY:
        return signed(PARTY, code), signed(PARTY_SCREEN, code)
    if kind in TOURNAMENTS:
        # Its screen follows this one.
        return (signed(TOURNAMENT_LEADERS, code),)
    if kind == RoomKind.COOP:
        # Each player's list follows this name.
        return (f"{COOP}.{code}",)
    return (of_race(code),)


def _round_key(game: Game) -> Hashable:
    """A round's games share their board and their time limit, so 200 first moves are one query."""
    return (game.mines, game.deadline) if game.kind == Kind.RACE else game.public_id


@cached(LRUCache(4096), key=_round_key, lock=Lock())
def _showing_game(game: Game) -> tuple[str, ...]:
    room = Room.objects.filter(rounds__runs__game=game).first()
    return _showing_progress(room.kind, room.code) if room else ()
