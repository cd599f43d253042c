"""A shared game as its players' pages are told it, by a reply or by its live topic.

The two can overtake each other, so each holds the whole state, and a page keeps the newer.
"""

import json
from datetime import datetime
from html import escape
from typing import Any

from django.utils import timezone

from games import storage, topics, visibility
from games.models import Game
from games.render.ahead import SentAhead

SECONDS_BETWEEN_READS = 0.1

_encode = json.JSONEncoder(separators=(",", ":")).encode


def state(game: Game, now: datetime) -> dict[str, Any]:
    return {
        "id": game.public_id,
        "revision": game.revision,
        "stamp": visibility.stamp(game, now),
        "status": game.status,
        "columns": game.width,
        "tiles": visibility.position_seen(game, game.player_id, now).tiles,
        "lives": game.lives_left if game.lives > 1 else None,
        "shares": game.shares,
        "topic": topics.of(game),
    }


def snapshot(name: str) -> str:
    """A name that is out of date gives an empty element, and its pages then ask for the game."""
    game, now = storage.read_by_public_id(name.partition(".")[0]), timezone.now()
    if not (game and topics.of(game) == f"{topics.TEAM}.{name}"):
        return "<p></p>"
    text = escape(_encode(state(game, now)), quote=False)
    return f"<p>{text}</p>{SentAhead().afresh(game, now)}"
