"""The games' part in a player's export and deletion."""

import textwrap
from collections import defaultdict
from collections.abc import Iterator
from datetime import datetime
from typing import Any

from accounts.export import batches, fields
from accounts.models import Player
from games.models import Game, Move, State
from games.visibility import Sight, sight

_FIELDS = (
    *("public_id", "kind", "level", "mode", "width", "height", "mine_count", "practice"),
    *("status", "created_at", "started_at", "finished_at", "time_ms"),
)
_MOVES_AT_A_TIME = 2000


def export_games(player: Player, now: datetime) -> Iterator[list[dict[str, Any]]]:
    for games in map(list, batches(player.games.all())):
        moves = defaultdict(list)
        stored = Move.objects.filter(game__in=games).order_by("game_id", "number")
        for game_id, *move in stored.values_list("game_id", "action", "tile", "ms"):
            moves[game_id].append(move)
        yield [_game(game, moves[game.pk], now) for game in games]


def delete_games(player: Player) -> Iterator[None]:
    for games in batches(player.games.all()):
        # A few long games can have more moves than one transaction should hold.
        some_moves = Move.objects.filter(game__in=games).values("pk")[:_MOVES_AT_A_TIME]
        while Move.objects.filter(pk__in=some_moves).delete()[0] == _MOVES_AT_A_TIME:
            yield
        games.delete()
        yield


def _game(game: Game, moves: list[list[Any]], now: datetime) -> dict[str, Any]:
    data = fields(game, _FIELDS)
    if game.start_tiles:
        data["origin"] = game.origin
    is_public = sight(game, game.player_id, now) is Sight.EVERYTHING
    if is_public and (minefield := game.minefield):
        data |= {"bbbv": game.bbbv, "mines": [*map(game.grid.place, sorted(minefield.mines))]}
        if game.start_tiles:
            data["start"] = textwrap.wrap(game.start_tiles, game.width)
    # The moves of a contest that others still play would show them which tiles are safe.
    if is_public or game.status == State.ABANDONED:
        data["moves"] = [[action, *game.grid.place(tile), ms] for action, tile, ms in moves]
    return data
