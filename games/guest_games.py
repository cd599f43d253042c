"""Moving a guest's games to an account."""

from django.db import transaction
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
        # An account has one solo game in progress. That is the guest's, unless it has not begun.
        if game.is_solo and game.status == State.READY and under_way(account):
            storage.delete_unstarted(game)
            continue
        if game.is_solo and game.is_in_progress:
            end_solo_game(account)
        move(game, account)
    return len(games) == GAMES_AT_A_TIME


def move(game: Game, account: Player) -> None:
    if account.games.filter(handle=game.handle).exists():
        game.handle = new_public_id()
    moved = Game.objects.filter(pk=game.pk)
    moved.update(player=account, handle=game.handle, revision=F("revision") + 1)
    game.refresh_from_db()


def under_way(player: Player) -> Game | None:
    return player.games.solo().filter(status=State.PLAYING).first()


def end_solo_game(player: Player) -> None:
    """Not lifecycle.abandon, which would count it as a restart and end the player's streak."""
    with transaction.atomic():
        game = player.games.solo().in_progress().select_for_update().first()
        if game and game.status == State.READY:
            storage.delete_unstarted(game)
        elif game:
            storage.change(game, status=State.ABANDONED, finished_at=timezone.now(), paused_at=None)
