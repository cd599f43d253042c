"""The live topics of one player: their game for the watchers, and the watchers' number for them.

A game goes out as its position's text, a fiftieth of its tiles' HTML, and the page draws it.
"""

import re
from typing import Any

from django.template.loader import render_to_string
from django.utils import timezone

from games import storage, topics
from games.models import State
from games.watching import boards, switch
from live import hub
from live.topics import unindented

COUNT = f"{topics.WATCH}-count"
# Less than lies between a hand's moves, so a broadcast follows its move and is over by the next.
SECONDS_BETWEEN_READS = 0.05

# In one spelling, so that a topic has one audience, and no longer than a database takes.
_PLAYER_ID = re.compile("[1-9][0-9]{0,17}")


def game(player_id: str) -> str | None:
    if not _PLAYER_ID.fullmatch(player_id):
        return None
    context = game_context(int(player_id))
    return unindented(render_to_string("games/watching/parts.html#game", context))


def game_context(player_id: int) -> dict[str, Any]:
    """It is the same for a switch that is off, a ban, a pupil and an id that nobody has."""
    latest = storage.latest_solo_game(player_id)
    # Asked second, so that a move made after switching off is never shown.
    if not switch.is_on(player_id):
        return {}
    if latest is None or latest.status == State.ABANDONED:
        return {"is_on": True}
    last_move = latest.moves.filter(number=latest.move_count).values_list("tile", flat=True)
    board = boards.shown(latest, last_move.first(), timezone.now())
    return {
        "is_on": True,
        "board": board,
        "level": latest.get_level_display(),
        "mode": latest.get_mode_display(),
        "is_practice": latest.practice,
    }


def count(player_id: str) -> str | None:
    if not _PLAYER_ID.fullmatch(player_id):
        return None
    watchers = hub.audience(topics.of_player(int(player_id)))
    context = {"is_on": switch.is_on(int(player_id)), "watchers": watchers}
    return unindented(render_to_string("games/watching/parts.html#count", context))
