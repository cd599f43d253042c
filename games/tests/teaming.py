"""Shared games on known mines, and their participants' moves."""

from django.utils import timezone

from accounts.sessions import SignIn
from games import engine, storage, teams
from games.choice import Choice
from games.play import commands, moves
from games.play.applying import Job, apply
from games.render import replies
from games.tests.boards import PROVABLE
from games.tests.page import Reply, message
from games.tests.playing import winning_tiles


def team_game(*players, minefield=PROVABLE, lives=3):
    """The first of the players has opened it at the top left."""
    level = engine.custom_level(*minefield.grid, len(minefield.mines))
    names = {player.pk: player.username for player in players}
    game = teams.start(names, Choice(level, "classic"), lives, timezone.now())
    return open_on(game, players[0], minefield)


def open_on(game, player, minefield):
    from_the_page = storage.read_game(player.pk, game.handle)
    meant = [(engine.Action.REVEAL, 0)]
    moves.make_shared_move(from_the_page, meant, timezone.now(), minefield)
    game.refresh_from_db()
    return game


def answer(player, *steps, **fields):
    """The reply to a message, made on this thread."""
    sign_in = SignIn.of(player, "")
    job = Job(sign_in, commands.parse(message(*steps, **fields)), timezone.now())
    return Reply.read(replies.render(apply(job)))


def act(game, player, action, tile, flags=(), **fields):
    """Make the player's next move, and bring `game` up to date."""
    own = storage.read_game(player.pk, game.handle)
    step = {"game": game.handle, "action": action, "tile": tile, "flags": list(flags)}
    reply = answer(player, step | {"number": own.own_move_count + 1 if own else 1} | fields)
    game.refresh_from_db()
    return reply


def clear(game, *players):
    """The players take turns until the board is won."""
    for turn, tile in enumerate(winning_tiles(game)):
        act(game, players[turn % len(players)], "reveal", tile)
    return game
