"""The games' part in a player's export and deletion."""

import textwrap
from collections.abc import Iterator
from datetime import datetime
from typing import Any

from accounts.export import batches, fields
from accounts.models import Player
from games.kinds import Kind
from games.models import Game, Move, State, moves_as_text
from games.replays.recording import read_moves
from games.visibility import Sight, sight

_FIELDS = (
    *("public_id", "kind", "level", "mode", "width", "height", "mine_count", "practice"),
    *("status", "created_at", "started_at", "finished_at", "time_ms"),
)
_MOVES_AT_A_TIME = 2000


def export_games(player: Player, now: datetime) -> Iterator[list[dict[str, Any]]]:
    own = Game.objects.filter(player=player).exclude(kind=Kind.COOP)
    for games in map(list, batches(own.with_those_shared(player.pk))):
        stored = Move.objects.filter(game__in=games).values("game_id")
        moves = dict(stored.annotate(text=moves_as_text()).values_list("game_id", "text"))
        yield [_game(game, moves.get(game.pk, ""), player, now) for game in games]


def delete_games(player: Player) -> Iterator[None]:
    for games in batches(player.games.all()):
        # A few long games can have more moves than one transaction should hold.
        some_moves = Move.objects.filter(game__in=games).values("pk")[:_MOVES_AT_A_TIME]
        while Move.objects.filter(pk__in=some_moves).delete()[0] == _MOVES_AT_A_TIME:
            yield
        games.delete()
        yield


def mine_places(game: Game) -> list[tuple[int, int]]:
    minefield = game.minefield
    return [*map(game.grid.place, sorted(minefield.mines))] if minefield else []


def placed_moves(game: Game, moves: str) -> list[list[str | int]]:
    return [[action, *game.grid.place(tile), ms] for action, tile, ms in read_moves(moves)]


def _game(game: Game, moves: str, player: Player, now: datetime) -> dict[str, Any]:
    data = fields(game, _FIELDS)
    if game.origin:
        data["origin"] = game.origin
    if game.is_imported:
        data["is_withheld"] = game.is_withheld
    if game.lives > 1:
        data |= fields(game, ("lives", "mines_hit"))
    is_public = sight(game, game.player_id, now) is Sight.EVERYTHING
    if is_public and game.mines:
        data |= {"bbbv": game.bbbv, "mines": mine_places(game)}
        if game.start_tiles:
            data["start"] = textwrap.wrap(game.start_tiles, game.width)
    # The moves of a contest that others still play would show them which tiles are safe.
    if is_public or game.status == State.ABANDONED:
        data["moves"] = placed_moves(game, moves)
        if game.is_shared:
            data["authors"] = game.authors()
    if game.is_shared:
        data["team"] = [
            {"mark": each.mark, "name": str(each), "is_own": each.player_id == player.pk}
            | fields(each.share, ("moves", "opened", "flags", "mines_hit"))
            for each in game.team()
        ]
    return data
