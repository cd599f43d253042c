"""Moving a guest's games to the account that they sign in to."""

from django.db.models import F, Max
from django.utils import timezone

from accounts.models import Player
from games import storage
from games.models import Game, Move, State, new_public_id
from games.signals import win_brought_along

_GAMES_AT_A_TIME = 10


def bring_along(guest: Player, account: Player) -> bool:
    """Move the oldest few, and say whether there may be more."""
    games = list(guest.games.select_for_update().order_by("pk")[:_GAMES_AT_A_TIME])
    for game in games:
        if game.allows.restart and game.is_in_progress and not _make_room(game, account):
            continue
        if account.games.filter(handle=game.handle).exists():
            game.handle = new_public_id()
        moved = Game.objects.filter(pk=game.pk)
        moved.update(player=account, handle=game.handle, revision=F("revision") + 1)
        if game.status == State.WON:
            win_brought_along.send(Game, game=moved.get())
    _keep_newest(account)
    return len(games) == _GAMES_AT_A_TIME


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


def _keep_newest(account: Player) -> None:
    """Pages take the solo game with the highest id for the current one, so give it a new id."""
    solo = account.games.solo()
    game = solo.in_progress().select_for_update().first()
    if game and game.pk < solo.aggregate(last=Max("pk"))["last"]:
        moves = Move.objects.filter(game_id=game.pk)
        storage.delete_row(game)
        game.pk = None
        game.save()
        moves.update(game=game)
