"""Games on known mines, for the tests of every app."""

import operator
from datetime import timedelta
from random import Random
from unittest import mock

from django.utils import timezone

from games import engine, lifecycle
from games.choice import Choice
from games.engine import Action
from games.models import Game, new_public_id
from games.play import moves
from games.signals import win_committed


def new_game(player, level="easy", mode="classic", at=None):
    """`level` is a ranked level's slug or an engine.Level."""
    rules, handle = engine.LEVELS.get(level, level), new_public_id()
    lifecycle.start_solo_game(player.pk, Choice(rules, mode), handle, at or timezone.now())
    return Game.objects.get(player=player, handle=handle)


def started_game(player, level="easy", mode="classic", at=None, seed=1, minefield=None, first=0):
    at = at or timezone.now()
    game = new_game(player, level, mode, at)
    dealt = minefield or engine.deal(game.rules, first, Random(seed))
    moves.make_move(game, Action.REVEAL, first, at, dealt)
    return game


def move(game, action, tile, ms=None):
    """Make a move when the game's clock reads `ms`, or now."""
    at = timezone.now() if ms is None else game.started_at + timedelta(milliseconds=ms)
    moves.check_move(game, game.move_count + 1, tile, at)
    moves.make_move(game, Action(action), tile, at)
    if game.status == "won":
        win_committed.send(Game, player_id=game.player_id, write=operator.call)


def winning_tiles(game):
    """The reveals that would clear the rest of the board, in order."""
    position, minefield, tiles = game.position, game.minefield, []
    for tile in range(game.grid.size):
        if position.tiles[tile] == "." and game.mines[tile] != "*":
            position = engine.play(position, minefield, Action.REVEAL, tile)
            tiles.append(tile)
    return tiles


def finish_by_winning(game, time_ms):
    """Clear the board with a hand's uneven rhythm, ending at exactly `time_ms`."""
    tiles, random, start = winning_tiles(game), Random(time_ms), game.time_ms
    times = sorted(random.randint(start, time_ms) for _ in tiles[1:])
    for tile, ms in zip(tiles, [*times, time_ms], strict=True):
        move(game, "reveal", tile, ms)
    return game


def unjudged_win(game, time_ms):
    """Win as if the server were killed just after the last move's commit."""
    with mock.patch.object(win_committed, "send"):
        return finish_by_winning(game, time_ms)


def won_game(player, time_ms=20_000, level="easy", mode="classic", at=None, flag=False, seed=1):
    """A win that ends at `at`, or now."""
    started = (at or timezone.now()) - timedelta(milliseconds=time_ms)
    game = started_game(player, level, mode, started, seed)
    if flag:
        move(game, "flag", game.mines.index("*"), 0)
    return finish_by_winning(game, time_ms)


def lost_game(player, time_ms=5_000, level="easy", mode="classic", at=None, seed=1):
    started = (at or timezone.now()) - timedelta(milliseconds=time_ms)
    game = started_game(player, level, mode, started, seed)
    move(game, "reveal", game.mines.index("*"), time_ms)
    return game
