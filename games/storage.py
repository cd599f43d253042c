"""Reading and writing a game. A write takes effect only if the game is as it was last read."""

from typing import Any

from django.db import DEFAULT_DB_ALIAS, connections, transaction

from games.models import Game, Move

# Building these with the ORM would cost more than all the rest of a move.
_READ = f"SELECT * FROM {Game._meta.db_table} WHERE player_id = %s AND handle = %s"
_ADVANCE = (
    f"UPDATE {Game._meta.db_table} SET tiles = %s, move_count = %s, time_ms = %s, flagged = %s,"
    " revision = revision + 1 WHERE id = %s AND revision = %s"
)
_INSERT = f"INSERT INTO {Move._meta.db_table} (game_id, number, action, tile, ms)"
_APPEND = f"{_INSERT} VALUES (%s, %s, %s, %s, %s)"
# Both at once, which spares PostgreSQL three round trips.
_ADVANCE_AND_APPEND = (
    f"WITH advanced AS ({_ADVANCE} RETURNING id) {_INSERT} SELECT id, %s, %s, %s, %s FROM advanced"
)


class StaleGame(Exception):
    """Something else changed the game first. Read it again, and decide again."""


def read_game(player_id: int, handle: str) -> Game | None:
    return next(iter(Game.objects.raw(_READ, [player_id, handle])), None)


def change(game: Game, **fields: Any) -> None:
    fields["revision"] = game.revision + 1
    if not Game.objects.filter(pk=game.pk, revision=game.revision).update(**fields):
        raise StaleGame
    for name, value in fields.items():
        setattr(game, name, value)


def append_move(game: Game, action: str, tile: int, tiles: str, ms: int, flagged: bool) -> None:
    number = game.move_count + 1
    state, move = (tiles, number, ms, flagged, game.pk, game.revision), (number, action, tile, ms)
    connection = connections[DEFAULT_DB_ALIAS]
    with connection.cursor() as cursor:
        if connection.vendor == "postgresql":
            cursor.execute(_ADVANCE_AND_APPEND, (*state, *move))
            advanced = cursor.rowcount
        else:
            with transaction.atomic(savepoint=False):
                cursor.execute(_ADVANCE, state)
                if advanced := cursor.rowcount:
                    cursor.execute(_APPEND, (game.pk, *move))
    if not advanced:
        raise StaleGame
    game.tiles, game.move_count, game.time_ms, game.flagged = tiles, number, ms, flagged
    game.revision += 1
