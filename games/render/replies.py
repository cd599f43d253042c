"""What the server answers a game page: a receipt for its script, and fragments for htmx."""

import json
from datetime import datetime
from typing import Any

from django.template.loader import render_to_string

from games import engine, visibility
from games.models import MILLISECOND, Game, State
from games.refusals import Refusal
from games.render import tiles

Receipt = dict[str, Any]

_encode = json.JSONEncoder(separators=(",", ":")).encode


def text(receipt: Receipt, fragments: str = "") -> str:
    # Without ">" nothing in the receipt can end its comment.
    return "<!--" + _encode(receipt).replace(">", "\\u003e") + "-->" + fragments


def refused(refusal: Refusal) -> Receipt:
    return {"refusal": {"code": refusal.code, "text": refusal.text, "wait": refusal.wait_ms}}


def page_status(game: Game | None) -> str:
    if game is None:
        return "idle"
    return "lost" if game.status == State.EXPIRED else str(game.status)


def progress(game: Game | None, now: datetime) -> Receipt:
    """The part of a receipt that changes as a game is played."""
    if game is None:
        return {"status": "idle", "count": 0, "clock": 0, "stamp": ""}
    status, seen = page_status(game), visibility.sight(game, game.player_id, now)
    receipt: Receipt = {
        "status": status,
        "count": game.move_count,
        "clock": game.clock_ms(now),
        # Changes whenever anything that the page shows of this game does.
        "stamp": f"{game.move_count}{status[0]}{seen.value[0]}{game.practice:d}",
    }
    if game.practice:
        receipt["practice"] = True
    if game.paused_at:
        receipt["paused"] = True
    elif game.started_at and game.is_counting_down(now):
        receipt["startsIn"] = (game.started_at - now) // MILLISECOND + 1
    return receipt


def description(game: Game | None, now: datetime) -> Receipt:
    """The receipt that goes with a whole board."""
    described = game and {
        "id": game.public_id,
        "handle": game.handle,
        "level": game.level,
        "mode": game.mode,
        "mines": game.mine_count,
    }
    return {**progress(game, now), "game": described}


def verdict_context(game: Game | None, now: datetime) -> dict[str, Any]:
    context: dict[str, Any] = {"game": game, "status": page_status(game)}
    if game and game.is_finished:
        last_move = game.moves.filter(number=game.move_count)
        context |= {
            "seconds": f"{game.time_ms / 1000:.3f}",
            "by_chord": game.status == State.LOST and last_move.filter(action="chord").exists(),
            "is_disclosed": not game.is_secret(now),
        }
    return context


def verdict(game: Game | None, now: datetime) -> str:
    return render_to_string("games/verdict.html", {**verdict_context(game, now), "oob": True})


def whole_game(game: Game | None, now: datetime) -> str:
    if game is None:
        return verdict(game, now)
    position = visibility.position_seen(game, game.player_id, now)
    return tiles.whole_board(position) + verdict(game, now)


def changes(game: Game, position: engine.Position, status: str, now: datetime) -> str:
    """The fragments for a page that shows `position` and `status` of this game."""
    swaps = tiles.changes(position, visibility.position_seen(game, game.player_id, now))
    return swaps if game.status == status else swaps + verdict(game, now)
