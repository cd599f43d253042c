"""Reading and writing a game. A write takes effect only if the game is as it was last read.

This is plain SQL because building a query with the ORM costs more than all the rest of a move.
"""

import json
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass, field
from itertools import chain
from typing import Any

from django.db import DEFAULT_DB_ALIAS, DatabaseError, connection, connections, transaction

from accounts.models import Player
from games.models import Game, Kind, Move, State

_GAMES, _MOVES, _PLAYERS = (model._meta.db_table for model in (Game, Move, Player))
_FIELDS = {each.name: each for each in Game._meta.concrete_fields}
_INSERT_MOVES = f"INSERT INTO {_MOVES} (game_id, number, action, tile, ms)"
# The values are written out, or SQLite would pass over the index of solo games in progress.
_SOLO_GAMES = f"SELECT id FROM {_GAMES} WHERE player_id = %s AND kind = '{Kind.SOLO}'"
_LATEST_SOLO = f"""COALESCE(
    ({_SOLO_GAMES} AND status IN ('{State.READY}', '{State.PLAYING}')),
    ({_SOLO_GAMES} ORDER BY id DESC LIMIT 1)
)"""
# All that a move changes, unless it starts or ends its game.
_GATHERED_FIELDS = ("tiles", "move_count", "time_ms", "flagged")
# SQLite needs no row locks: a transaction has the whole database to itself.
_LOCK = "" if connection.vendor == "sqlite" else "FOR NO KEY UPDATE"


class StaleGame(Exception):
    """Something else changed the game first. Read it again, and decide again."""


def read_game(player_id: int, handle: str) -> Game | None:
    return _first("player_id = %s AND handle = %s", player_id, handle)


def latest_solo_game(player_id: int, lock: bool = False) -> Game | None:
    """The one in progress, or else the newest."""
    return _first(f"id = {_LATEST_SOLO} {_LOCK if lock else ''}", player_id, player_id)


def lock_player(player_id: int) -> dict[str, str]:
    """Lock the player's row until the commit, and give their last choice of level."""
    with connection.cursor() as cursor:
        cursor.execute(f"SELECT last_choice FROM {_PLAYERS} WHERE id = %s {_LOCK}", [player_id])
        return dict(json.loads(row[0])) if (row := cursor.fetchone()) else {}


def delete_unstarted(game: Game) -> None:
    """Nothing but its flags refers to a solo game in which no tile was revealed."""
    with connection.cursor() as cursor:
        cursor.execute(f"DELETE FROM {_MOVES} WHERE game_id = %s", [game.pk])
        cursor.execute(f"DELETE FROM {_GAMES} WHERE id = %s", [game.pk])


def change(game: Game, **fields: Any) -> None:
    if not _changes_a_row(*_update(game, fields)):
        raise StaleGame
    _follow(game, fields)


def append_move(game: Game, action: str, tile: int, fields: Mapping[str, Any]) -> bool:
    """Store a move together with the fields that it changes. False if the game was stale."""
    fields = {**fields, "move_count": game.move_count + 1}
    move = [fields["move_count"], str(action), tile, fields["time_ms"]]
    if (gathered := _gathered.get()) and fields.keys() <= set(_GATHERED_FIELDS):
        first_revision, latest = gathered.games.get(game.pk, (game.revision, game))
        if latest.revision != game.revision:
            return False
        gathered.games[game.pk] = first_revision, game
        gathered.moves.append([game.pk, *move])
    elif connection.vendor == "postgresql":
        # One statement needs no transaction, which spares three round trips.
        update, values = _update(game, fields)
        insert = f"{_INSERT_MOVES} SELECT id, %s, %s, %s, %s FROM moved"
        if not _changes_a_row(f"WITH moved AS ({update} RETURNING id) {insert}", values + move):
            return False
    else:
        with transaction.atomic(savepoint=False):
            if not _changes_a_row(*_update(game, fields)):
                return False
            _changes_a_row(f"{_INSERT_MOVES} VALUES (%s, %s, %s, %s, %s)", [game.pk, *move])
    _follow(game, fields)
    return True


@contextmanager
def gathering_moves() -> Iterator[None]:
    """Within a transaction on SQLite, write moves together: before any other query, and at the end.

    A stale game is then found too late to decide again, so the whole transaction fails.
    """

    def write_first(execute: Callable[..., Any], *query: Any) -> Any:
        gathered.write()
        return execute(*query)

    token = _gathered.set(gathered := _Gathered())
    try:
        with connection.execute_wrapper(write_first):
            yield
        gathered.write()
    finally:
        _gathered.reset(token)
    if transaction.get_rollback():
        raise DatabaseError("An error was caught, but it has spoilt the transaction.")


@dataclass
class _Gathered:
    # Each game's stored revision, and the game after its last move.
    games: dict[int, tuple[int, Game]] = field(default_factory=dict)
    moves: list[list[Any]] = field(default_factory=list)

    def write(self) -> None:
        games, moves, self.games, self.moves = self.games, self.moves, {}, []
        if not moves:
            return
        names = (*_GATHERED_FIELDS, "revision")
        changed = [
            [*(getattr(game, name) for name in names), pk] for pk, (_, game) in games.items()
        ]
        read = [[pk, revision] for pk, (revision, _) in games.items()]
        update = (
            f"UPDATE {_GAMES} SET ({', '.join(names)}) = (SELECT column1, column2, column3,"
            f" column4, column5 FROM (VALUES {_marks(changed)}) WHERE column6 = id)"
            f" WHERE (id, revision) IN (SELECT * FROM (VALUES {_marks(read)}))"
        )
        with transaction.atomic(savepoint=False), connection.cursor() as cursor:
            cursor.execute(update, [*chain(*changed, *read)])
            if cursor.rowcount != len(games):
                raise DatabaseError("A game was stale.")
            cursor.execute(f"{_INSERT_MOVES} VALUES {_marks(moves)}", [*chain(*moves)])


_gathered: ContextVar[_Gathered | None] = ContextVar("gathered", default=None)


def _marks(rows: list[list[Any]]) -> str:
    return ", ".join([f"({', '.join(['%s'] * len(rows[0]))})"] * len(rows))


def _first(condition: str, *values: Any) -> Game | None:
    return next(iter(Game.objects.raw(f"SELECT * FROM {_GAMES} WHERE {condition}", values)), None)


def _update(game: Game, fields: Mapping[str, Any]) -> tuple[str, list[Any]]:
    database = connections[DEFAULT_DB_ALIAS]
    values = [_FIELDS[name].get_db_prep_save(value, database) for name, value in fields.items()]
    columns = "".join(f"{name} = %s, " for name in fields)
    update = f"UPDATE {_GAMES} SET {columns}revision = revision + 1 WHERE id = %s AND revision = %s"
    return update, [*values, game.pk, game.revision]


def _changes_a_row(statement: str, values: list[Any]) -> bool:
    with connection.cursor() as cursor:
        cursor.execute(statement, values)
        return bool(cursor.rowcount)


def _follow(game: Game, fields: Mapping[str, Any]) -> None:
    for name, value in fields.items():
        setattr(game, name, value)
    game.revision += 1
