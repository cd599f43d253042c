"""Who has just tried to sign in to a banned account. Only they are shown more about the ban."""

from django.http import HttpRequest
from django.utils import timezone

from accounts.models import Player, Status

_SESSION_KEY = "banned"
# Short, because the next person at this computer has the same session.
_SECONDS_SHOWN = 5 * 60


def remember(request: HttpRequest, player: Player) -> None:
    request.session[_SESSION_KEY] = [player.pk, timezone.now().timestamp() + _SECONDS_SHOWN]


def recall(request: HttpRequest) -> Player | None:
    player_id, until = request.session.get(_SESSION_KEY, (None, 0))
    if until < timezone.now().timestamp():
        return None
    return Player.objects.filter(pk=player_id, status=Status.BANNED).first()
