"""A player's games on a recorded win's board. Each names that win as its `origin`."""

from datetime import datetime

from django.db import transaction

from accounts.models import Player
from games import engine, lifecycle, storage
from games.kinds import Kind
from games.models import Game, GameQuerySet, State


def game_to_show(recorded: Game, player: Player, named: str) -> Game | None:
    """The finished game that the address names, or else the one in progress."""
    # A database would refuse some characters that an address can hold.
    if named.isascii() and named.isalnum():
        taken = Game.objects.filter(player=player, kind=Kind.CHALLENGE).made_from(recorded)
        if game := taken.finished().filter(public_id=named).first():
            return game
    return lifecycle.unfinished_game(player.pk, Kind.CHALLENGE, recorded)


def start(recorded: Game, first_tile: int, player: Player, now: datetime, given_up: str) -> Game:
    """A game in progress goes on unless `given_up` names it, so asking twice does no harm."""
    with transaction.atomic():
        storage.lock_player(player.pk)
        begun = lifecycle.unfinished_game(player.pk, Kind.CHALLENGE, recorded)
        if begun and begun.public_id != given_up:
            return begun
        lifecycle.check_new_game_rate(player.pk, now)
        # Read again and locked, since a move may have come meanwhile.
        unfinished = Game.objects.select_for_update().in_progress()
        if begun and (locked := unfinished.filter(pk=begun.pk).first()):
            lifecycle.abandon(locked, now)
        return lifecycle.start_contest_game(
            player,
            Kind.CHALLENGE,
            recorded.rules,
            engine.Minefield(recorded.grid, recorded.mines),
            first_tile,
            now=now,
            starts_at=now,
            mode=recorded.mode,
            origin=recorded,
        )


def left_unfinished(before: datetime) -> GameQuerySet:
    unfinished = (State.PLAYING, State.ABANDONED)
    return Game.objects.filter(kind=Kind.CHALLENGE, status__in=unfinished, created_at__lt=before)
