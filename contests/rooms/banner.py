"""The banner that calls a player on another page to their room."""

from django.core.cache import cache
from django.template.loader import render_to_string
from django.utils import timezone

from accounts.requests import Request
from contests import limits
from contests.rooms import topics
from contests.rooms.models import TOURNAMENTS, Member, Room, RoomKind, Run
from games.models import IN_PROGRESS

_SESSION_KEY = "joined_race_at"
_EXPECTED_KEPT_SECONDS = 60


def watch(request: Request) -> None:
    """Call it when a player joins. Everyone else's pages are spared the query and the socket."""
    request.session[_SESSION_KEY] = timezone.now().timestamp()


def topic_for(request: Request) -> str | None:
    if (player := request.player) is None:
        return None
    since = timezone.now().timestamp() - request.session.get(_SESSION_KEY, 0)
    if since < limits.BANNER_TIME.total_seconds():
        return topic(player.pk)
    expected = cache.get_or_set("expected-players", _expected_players, _EXPECTED_KEPT_SECONDS)
    return topic(player.pk) if player.pk in (expected or ()) else None


def topic(player_id: int) -> str:
    return topics.signed(topics.BANNER, player_id)


def snapshot(signed_id: str) -> str | None:
    if not (player_id := topics.unsigned(signed_id) or "").isdecimal():
        return None
    started = _started_room(int(player_id))
    calling = None if started else _calling_room(int(player_id))
    return render_to_string("contests/rooms/banner.html", {"race": started, "calling": calling})


def _expected_players() -> set[int]:
    """Those whose tournament is near. They may have joined weeks ago, in another browser."""
    near = Room.objects.filter(kind__in=TOURNAMENTS, due_at__lt=timezone.now() + limits.BANNER_TIME)
    return set(Member.objects.filter(room__in=near).values_list("player", flat=True))


def _started_room(player_id: int) -> Room | None:
    runs = Run.objects.filter(
        member__player=player_id,
        member__removed_at=None,
        game__status__in=IN_PROGRESS,
        round__closes_at__gt=timezone.now(),
    )
    run = runs.select_related("round__room").order_by("pk").last()
    return run.round.room if run else None


def _calling_room(player_id: int) -> Room | None:
    """An open race in which somebody has come while the player was away."""
    now = timezone.now()
    away_since = now - limits.PUBLIC_AWAY_AFTER
    left = Room.objects.filter(
        kind=RoomKind.OPEN_RACE,
        lobby_expires_at__gt=now,
        members__player=player_id,
        members__seen_at__lte=away_since,
    )
    waiting = Member.objects.taking_part().filter(room__in=left, seen_at__gt=away_since)
    newcomer = waiting.select_related("room").first()
    return newcomer.room if newcomer else None
