"""Reading and writing a game. A write takes effect only if the game is as it was last read.

This is plain SQL because building a query with the ORM costs more than all the rest of a move.
"""

import json
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from datetime import UTC, datetime
from functools import cache
from itertools import chain, groupby
from operator import attrgetter
from typing import Any, NamedTuple

from django.db import DEFAULT_DB_ALIAS, DatabaseError, connection, transaction

from accounts import database, plain_sql
from accounts.models import Player
from games.kinds import Kind
from games.models import TEAM_HANDLE, Game, Move, Participant, State

_GAMES, _MOVES, _PLAYERS = (model._meta.db_table for model in (Game, Move, Player))
_FIELDS = [field.attname for field in Game._meta.fields]
_COLUMNS = ", ".join(f"{_GAMES}.{name}" for name in _FIELDS)
_INSERT_MOVE = f"INSERT INTO {_MOVES} (game_id, number, action, tile, ms, author, author_number)"
_MOVE_VALUES = "%s, %s, %s, %s, %s, %s, %s"
# An older SQLite takes at most 999 values.
_MOVES_IN_A_STATEMENT = 140
_SHARED_GAME = f"""
    SELECT seat, {_COLUMNS} FROM {_GAMES} JOIN {Participant._meta.db_table} AS own
    ON own.game_id = {_GAMES}.id WHERE public_id = %s AND own.player_id = %s AND NOT has_left
"""
# The values are written out, or SQLite would pass over the index of solo games in progress.
_SOLO_GAMES = f"SELECT id FROM {_GAMES} WHERE player_id = %s AND kind = '{Kind.SOLO}'"
_LATEST_SOLO = f"""COALESCE(
    ({_SOLO_GAMES} AND status IN ('{State.READY}', '{State.PLAYING}')),
    ({_SOLO_GAMES} ORDER BY id DESC LIMIT 1)
)"""
# SQLite needs no row locks: a transaction has the whole database to itself.
_LOCK = "" if database.has_one_writer() else "FOR NO KEY UPDATE"


class StaleGame(Exception):
    """Something else changed the game first. Read it again, and decide again."""


def read_game(player_id: int, handle: str) -> Game | None:
    """One of the player's own, or a shared game with their `seat`."""
    if handle.startswith(TEAM_HANDLE):
        values = [handle.removeprefix(TEAM_HANDLE), player_id]
        found = plain_sql.rows(_SHARED_GAME, values)
        return next((_game(row, seat) for seat, *row in found), None)
    return _first("player_id = %s AND handle = %s", player_id, handle)


def read_by_public_id(public_id: str) -> Game | None:
    return _first("public_id = %s", public_id)


def read_games(condition: str, *values: Any) -> list[Game]:
    found = plain_sql.rows(f"SELECT {_COLUMNS} FROM {_GAMES} WHERE {condition}", values)
    return [_game(row) for row in found]


def read_moves(*game_ids: int) -> list[list[tuple[str, int, int]]]:
    """For each game, its moves' actions, tiles and clocks, in order."""
    moves: dict[int, list[Any]] = {pk: [] for pk in game_ids}
    query = f"""
        SELECT game_id, action, tile, ms FROM {_MOVES}
        WHERE game_id IN ({", ".join(["%s"] * len(game_ids))}) ORDER BY game_id, number
    """
    for pk, action, tile, ms in plain_sql.rows(query, game_ids) if game_ids else ():
        moves[pk].append((action, tile, ms))
    return list(moves.values())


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


def insert_finished(game: Game, moves: Sequence[tuple[str, int, int]]) -> None:
    """Within a transaction, store a game with the action, tile and clock of each of its moves."""
    plain_sql.insert(game)
    rows = [
        (game.pk, number, str(action), tile, ms, None, None)
        for number, (action, tile, ms) in enumerate(moves, start=1)
    ]
    # Not executemany, which waits for the interpreter after each row, and so prolongs the lock.
    for start in range(0, len(rows), _MOVES_IN_A_STATEMENT):
        some = rows[start : start + _MOVES_IN_A_STATEMENT]
        places = ", ".join([f"({_MOVE_VALUES})"] * len(some))
        plain_sql.changes_a_row(f"{_INSERT_MOVE} VALUES {places}", [*chain.from_iterable(some)])


def change(game: Game, **fields: Any) -> None:
    if not plain_sql.changes_a_row(*_update(game, fields)):
        raise StaleGame
    _follow(game, fields)


class _Appended(NamedTuple):
    """A move, and the change to its game, as statements take them."""

    update: str
    changes: list[Any]
    move: list[Any]


_gathered: ContextVar[list[_Appended] | None] = ContextVar("gathered", default=None)


def append_move(
    game: Game, action: str, tile: int, fields: Mapping[str, Any], own_number: int | None = None
) -> bool:
    """Store a move together with the fields that it changes. False if the game was stale."""
    fields = {**fields, "move_count": game.move_count + 1}
    move = [game.pk, fields["move_count"], str(action), tile, fields["time_ms"]]
    move += game.seat, own_number
    appended = _Appended(*_update(game, fields), move)
    if (gathered := _gathered.get()) is not None:
        gathered.append(appended)
    elif not _write_alone(appended):
        return False
    _follow(game, fields)
    return True


@contextmanager
def gathering_moves() -> Iterator[None]:
    """Within a transaction on SQLite, write moves together: before any other query, and at the end.

    A stale game is then found too late to decide again, so the whole transaction fails.
    """
    gathered: list[_Appended] = []

    def write_gathered() -> None:
        moves, gathered[:] = gathered[:], []
        try:
            if moves and not _write_together(moves):
                raise DatabaseError("A game was stale.")
        except Exception:
            # Whoever made the query that set this off may catch the error.
            transaction.set_rollback(True)
            raise

    def write_first(execute: Callable[..., Any], *query: Any) -> Any:
        write_gathered()
        return execute(*query)

    token = _gathered.set(gathered)
    try:
        with connection.execute_wrapper(write_first):
            yield
        write_gathered()
    finally:
        _gathered.reset(token)
    if transaction.get_rollback():
        raise DatabaseError("An error was caught, but it has spoilt the transaction.")


def _write_alone(appended: _Appended) -> bool:
    """False if its game was stale."""
    if database.has_one_writer():
        with transaction.atomic(savepoint=False):
            return _write_together([appended])
    # As one statement a move needs no transaction, which spares three round trips.
    update, changes, move = appended
    insert = f"{_INSERT_MOVE} SELECT {_MOVE_VALUES} FROM moved"
    return plain_sql.changes_a_row(
        f"WITH moved AS ({update} RETURNING id) {insert}", changes + move
    )


def _write_together(moves: list[_Appended]) -> bool:
    """Within a transaction. False at the first whose game was stale."""
    with connection.cursor() as cursor:
        for update, alike in groupby(moves, attrgetter("update")):
            cursor.executemany(update, changes := [each.changes for each in alike])
            if cursor.rowcount != len(changes):
                return False
        rows = [each.move for each in moves]
        cursor.executemany(f"{_INSERT_MOVE} VALUES ({_MOVE_VALUES})", rows)
    return True


def _first(condition: str, *values: Any) -> Game | None:
    return next(iter(read_games(condition, *values)), None)


def _game(row: Sequence[Any], seat: int | None = None) -> Game:
    # SQLite gives its times without their zone, and both databases give JSON as text.
    values = [each.replace(tzinfo=UTC) if isinstance(each, datetime) else each for each in row]
    game = Game.from_db(DEFAULT_DB_ALIAS, _FIELDS, values)
    game.teamwork, game.seat = game.teamwork and json.loads(game.teamwork), seat
    return game


def _update(game: Game, fields: Mapping[str, Any]) -> tuple[str, list[Any]]:
    values = [
        _adapted(value) if isinstance(value, (datetime, dict)) else value
        for value in fields.values()
    ]
    return _update_statement(*fields), [*values, game.pk, game.revision]


def _adapted(value: datetime | dict[str, Any]) -> Any:
    if isinstance(value, datetime):
        return connection.ops.adapt_datetimefield_value(value)
    return connection.ops.adapt_json_value(value, None)


@cache
def _update_statement(*names: str) -> str:
    columns = "".join(f"{name} = %s, " for name in names)
    return f"UPDATE {_GAMES} SET {columns}revision = revision + 1 WHERE id = %s AND revision = %s"


def _follow(game: Game, fields: Mapping[str, Any]) -> None:
    for name, value in fields.items():
        setattr(game, name, value)
    game.revision += 1
