"""Reading and writing a game. A write takes effect only if the game is as it was last read.

This is plain SQL because building a query with the ORM costs more than all the rest of a move.
"""

import json
from collections.abc import Mapping
from typing import Any

from django.db import DEFAULT_DB_ALIAS, connection, connections, transaction

from accounts.models import Player
from games.models import Game, Kind, Move

_GAMES, _MOVES, _PLAYERS = (model._meta.db_table for model in (Game, Move, Player))
_FIELDS = {field.attname: field for field in Game._meta.concrete_fields if not field.primary_key}
_INSERT_MOVE = f"INSERT INTO {_MOVES} (game_id, number, action, tile, ms)"
# SQLite needs no row locks: a transaction has the whole database to itself.
_LOCK = "" if connection.vendor == "sqlite" else "FOR NO KEY UPDATE"


class StaleGame(Exception):
    """Something else changed the game first. Read it again, and decide again."""


def read_game(player_id: int, handle: str) -> Game | None:
    return _first("player_id = %s AND handle = %s", player_id, handle)


def latest_solo_game(player_id: int, lock: bool = False) -> Game | None:
    latest = f"player_id = %s AND kind = %s ORDER BY id DESC LIMIT 1 {_LOCK if lock else ''}"
    return _first(latest, player_id, Kind.SOLO.value)


def lock_player(player_id: int) -> dict[str, str]:
    """Lock the player's row until the commit, and give their last choice of level."""
    with connection.cursor() as cursor:
        cursor.execute(f"SELECT last_choice FROM {_PLAYERS} WHERE id = %s {_LOCK}", [player_id])
        return dict(json.loads(row[0])) if (row := cursor.fetchone()) else {}


def insert(game: Game) -> None:
    columns, marks = ", ".join(_FIELDS), ", ".join(["%s"] * len(_FIELDS))
    values = _stored({name: getattr(game, name) for name in _FIELDS})
    with connection.cursor() as cursor:
        cursor.execute(f"INSERT INTO {_GAMES} ({columns}) VALUES ({marks}) RETURNING id", values)
        [(game.pk,)] = cursor.fetchall()


def delete_unstarted(game: Game) -> None:
    """Nothing but its flags refers to a solo game in which no tile was revealed."""
    with connection.cursor() as cursor:
        cursor.execute(f"DELETE FROM {_MOVES} WHERE game_id = %s", [game.pk])
        cursor.execute(f"DELETE FROM {_GAMES} WHERE id = %s", [game.pk])


def change(game: Game, **fields: Any) -> None:
    with connection.cursor() as cursor:
        cursor.execute(*_update(game, fields))
        if not cursor.rowcount:
            raise StaleGame
    _follow(game, fields)


def append_move(game: Game, action: str, tile: int, fields: Mapping[str, Any]) -> bool:
    """Store a move together with the fields that it changes. False if the game was stale."""
    fields = {**fields, "move_count": game.move_count + 1}
    update, values = _update(game, fields)
    move = [fields["move_count"], str(action), tile, fields["time_ms"]]
    with connection.cursor() as cursor:
        if _LOCK:
            # One statement, which spares PostgreSQL three round trips.
            append = f"{_INSERT_MOVE} SELECT id, %s, %s, %s, %s FROM moved"
            cursor.execute(f"WITH moved AS ({update} RETURNING id) {append}", values + move)
        else:
            with transaction.atomic(savepoint=False):
                cursor.execute(update, values)
                if cursor.rowcount:
                    cursor.execute(f"{_INSERT_MOVE} VALUES (%s, %s, %s, %s, %s)", [game.pk, *move])
        if not cursor.rowcount:
            return False
    _follow(game, fields)
    return True


def _first(condition: str, *values: Any) -> Game | None:
    return next(iter(Game.objects.raw(f"SELECT * FROM {_GAMES} WHERE {condition}", values)), None)


def _update(game: Game, fields: Mapping[str, Any]) -> tuple[str, list[Any]]:
    columns = "".join(f"{name} = %s, " for name in fields)
    update = f"UPDATE {_GAMES} SET {columns}revision = revision + 1 WHERE id = %s AND revision = %s"
    return update, [*_stored(fields), game.pk, game.revision]


def _stored(fields: Mapping[str, Any]) -> list[Any]:
    database = connections[DEFAULT_DB_ALIAS]
    return [_FIELDS[name].get_db_prep_save(value, database) for name, value in fields.items()]


def _follow(game: Game, fields: Mapping[str, Any]) -> None:
    for name, value in fields.items():
        setattr(game, name, value)
    game.revision += 1
