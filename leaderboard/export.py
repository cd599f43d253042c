"""Everything that the site keeps about a player, as one JSON document."""

import json
from collections import defaultdict
from collections.abc import Callable, Iterator
from datetime import datetime
from typing import Any

from allauth.account.models import EmailAddress
from django.core.serializers.json import DjangoJSONEncoder
from django.db.models import F

from accounts.models import Player
from games.models import Game, Move, State
from games.visibility import Sight, sight

# Gives what DjangoJSONEncoder can write. It must not reveal a board that is still secret.
Section = Callable[[Player, datetime], Any]

_ACCOUNT_FIELDS = ("username", "email", "date_joined", "last_login")
_PREFERENCES = ("theme", "tile_size", "left_click_chords", "long_touch_ms", "last_choice")
_GAME_FIELDS = (
    *("public_id", "kind", "level", "mode", "width", "height", "mine_count", "practice"),
    *("status", "created_at", "started_at", "finished_at", "time_ms"),
)
_SCORE_FIELDS = ("level", "mode", "time_ms", "flagless", "achieved_at", "standing", "hold_reason")
_TALLY_FIELDS = ("level", "mode", "wins", "losses", "restarts", "streak", "longest_streak")
_GAMES_AT_A_TIME = 200

_sections: dict[str, Section] = {}


def register(name: str, section: Section) -> None:
    """Add an app's data to every export, under the key `name`."""
    _sections[name] = section


def as_json(player: Player, now: datetime) -> str:
    addresses = EmailAddress.objects.filter(user=player)
    scores = player.scores.order_by("pk")
    reports = player.reports.order_by("pk")
    sections = {
        "exported_at": now,
        "account": _fields(player, _ACCOUNT_FIELDS),
        "email_addresses": list(addresses.values("email", "verified", "primary")),
        "preferences": _fields(player, _PREFERENCES),
        "tallies": list(player.tallies.order_by("pk").values(*_TALLY_FIELDS)),
        "scores": list(scores.values(*_SCORE_FIELDS, public_id=F("game__public_id"))),
        "reports": list(
            reports.values("reason", "created_at", public_id=F("score__game__public_id"))
        ),
        **{name: section(player, now) for name, section in _sections.items()},
    }
    lines = [f"{_encode(name)}: {_encode(data)}" for name, data in sections.items()]
    # Encoded one by one: as Python objects, years of moves would take many times the memory.
    games = ",\n".join(_encode(game) for game in _games(player, now))
    return "{\n" + ",\n".join([*lines, f'"games": [\n{games}\n]']) + "\n}\n"


def _games(player: Player, now: datetime) -> Iterator[dict[str, Any]]:
    games, last = player.games.order_by("pk"), 0
    while batch := list(games.filter(pk__gt=last)[:_GAMES_AT_A_TIME]):
        moves = defaultdict(list)
        stored = Move.objects.filter(game__in=batch).order_by("game_id", "number")
        for game_id, *move in stored.values_list("game_id", "action", "tile", "ms"):
            moves[game_id].append(move)
        yield from (_game(game, moves[game.pk], now) for game in batch)
        last = batch[-1].pk


def _game(game: Game, moves: list[list[Any]], now: datetime) -> dict[str, Any]:
    data = _fields(game, _GAME_FIELDS)
    is_public = sight(game, game.player_id, now) is Sight.EVERYTHING
    if is_public and (minefield := game.minefield):
        data |= {"bbbv": game.bbbv, "mines": [_xy(game, tile) for tile in sorted(minefield.mines)]}
    # The moves of a contest that others still play would show them which tiles are safe.
    if is_public or game.status == State.ABANDONED:
        data["moves"] = [[action, *_xy(game, tile), ms] for action, tile, ms in moves]
    return data


def _xy(game: Game, tile: int) -> tuple[int, int]:
    return tile % game.width, tile // game.width


def _fields(source: object, names: tuple[str, ...]) -> dict[str, Any]:
    return {name: getattr(source, name) for name in names}


def _encode(data: object) -> str:
    return json.dumps(data, cls=DjangoJSONEncoder, ensure_ascii=False)
