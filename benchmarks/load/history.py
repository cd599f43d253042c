"""Long games and long histories, stored in bulk. Run with the site's settings, on SQLite."""

from datetime import timedelta

from django.db import connection, transaction
from django.utils import timezone

from accounts.models import Player
from games import engine
from games.models import Game, Move
from games.tests.playing import move, started_game

# The smallest board on which a game may have 24,000 moves.
LARGE = engine.custom_level(40, 30, 240)
MS_A_MOVE = 100


def lost_game(name, level, moves):
    """A first reveal, flags planted and lifted, and a mine. Gives the game's public id."""
    started = timezone.now() - timedelta(milliseconds=moves * MS_A_MOVE)
    game = started_game(Player.objects.get(username=name), level, at=started)
    hidden = [tile for tile, look in enumerate(game.tiles) if look == "."]
    last = moves - 1 - moves % 2
    Move.objects.bulk_create(
        Move(
            game=game, number=n, action="flag", tile=hidden[n // 2 % len(hidden)], ms=n * MS_A_MOVE
        )
        for n in range(2, last + 1)
    )
    Game.objects.filter(pk=game.pk).update(move_count=last, flagged=True, time_ms=last * MS_A_MOVE)
    move(Game.objects.get(pk=game.pk), "reveal", game.mines.index("*"), moves * MS_A_MOVE)
    return game.public_id


@transaction.atomic
def many_games(name, count):
    """Copies of one Easy game of 30 moves."""
    game = Game.objects.get(public_id=lost_game(name, "easy", 30))
    series = f"SELECT 1 UNION ALL SELECT n + 1 FROM series WHERE n < {count - 1}"
    numbers = f"(WITH RECURSIVE series(n) AS ({series}) SELECT n FROM series)"
    _copy(Game, f"{numbers} WHERE id = {game.pk}", public_id="'copy' || n", handle="'copy' || n")
    copies = f"(SELECT id AS copy FROM games_game WHERE id > {game.pk})"
    _copy(Move, f"{copies} WHERE game_id = {game.pk}", game_id="copy")


def _copy(model, source, **changed):
    table = model._meta.db_table
    names = [field.column for field in model._meta.fields if not field.primary_key]
    values = ", ".join(changed.get(name, name) for name in names)
    with connection.cursor() as cursor:
        cursor.execute(
            f"INSERT INTO {table} ({', '.join(names)}) SELECT {values} FROM {table}, {source}"
        )
