"""Moving a guest's games to an account. The functions here are steps of `accounts.merging`."""

from django.db.models import F
from django.utils import timezone

from accounts.models import Player
from games import storage
from games.models import Game, State, new_public_id

GAMES_AT_A_TIME = 10


def merge(guest: Player, account: Player) -> bool:
    """Move the oldest few, and say whether there may be more."""
    games = list(guest.games.select_for_update().order_by("pk")[:GAMES_AT_A_TIME])
    for game in games:
        if not (game.is_solo and game.is_in_progress) or _make_room(game, account):
            move(game, account)
    return len(games) == GAMES_AT_A_TIME


def move(game: Game, account: Player) -> None:
    if account.games.filter(handle=game.handle).exists():
        game.handle = new_public_id()
    moved = Game.objects.filter(pk=game.pk)
    moved.update(player=account, handle=game.handle, revision=F("revision") + 1)
    game.refresh_from_db()


def _make_room(game: Game, account: Player) -> bool:
    """An account has one solo game in progress. Gives False if the guest's is deleted for that.

    One that the account has begun goes on, because a streak may depend on it.
    """
    own = account.games.solo().in_progress().select_for_update().first()
    if own and game.status == State.READY:
        storage.delete_unstarted(game)
        return False
    if own and own.status == State.READY:
        storage.delete_unstarted(own)
    elif own:
        # Not lifecycle.abandon, which would count it as a restart.
        storage.change(game, status=State.ABANDONED, finished_at=timezone.now(), paused_at=None)
    return True
