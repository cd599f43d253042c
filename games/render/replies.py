"""An outcome as the page reads it: a receipt for its script, then fragments for htmx."""

import json
from datetime import datetime, timedelta
from typing import Any

from django.template.loader import render_to_string

from games import engine, visibility
from games.models import MILLISECOND, Game, State
from games.outcomes import Changed, Outcome, Refused, Unchanged, WholeGame
from games.refusals import Refusal
from games.render import team, tiles
from games.render.ahead import SentAhead

Receipt = dict[str, Any]

_LATE_CLICK = timedelta(seconds=10)
_encode = json.JSONEncoder(separators=(",", ":")).encode


def render(outcome: Outcome, sent: SentAhead | None = None) -> str:
    """With what its page was `sent` before, a reply repeats no tile that is held there already."""
    sent = sent or SentAhead()
    match outcome:
        case Changed(game, now) if game.teamwork:
            receipt = {"ack": outcome.ack, **_progress(game, now), "team": team.state(game, now)}
            fragments = sent.more(game, now)
        case Changed(game, now, before=before):
            receipt = {"ack": outcome.ack, **_progress(game, now)}
            fragments = tiles.changes(before.position, _position(game, now))
            if game.status != before.status:
                fragments += _verdict(outcome)
            fragments += sent.more(game, now)
        case WholeGame(shown, now):
            receipt = whole_receipt(outcome)
            fragments = ""
            if shown and not shown.is_shared:
                fragments = tiles.whole_board(_position(shown, now))
            fragments += _verdict(outcome) + sent.afresh(shown, now)
        case Unchanged(shown, now):
            receipt, fragments = _progress(shown, now), ""
        case Refused(refusal):
            receipt, fragments = _refused(refusal), ""
    # Without ">" nothing in the receipt can end its comment.
    return "<!--" + _encode(receipt).replace(">", "\\u003e") + "-->" + fragments


def whole_receipt(outcome: WholeGame) -> Receipt:
    game = outcome.game
    receipt = _progress(game, outcome.now)
    receipt["game"] = game and {
        "id": game.public_id,
        "handle": game.handle,
        "level": game.level,
        "mode": game.mode,
        "mines": game.mine_count,
    }
    if game and game.is_shared:
        receipt["game"]["seat"] = game.seat
        receipt["team"] = team.state(game, outcome.now)
    if outcome.ack is not None:
        receipt["ack"] = outcome.ack
    return receipt | _refused(outcome.refusal) if outcome.refusal else receipt


def verdict_context(outcome: Changed | WholeGame) -> dict[str, Any]:
    game = outcome.game
    return {
        "game": game,
        "status": _page_status(game),
        "by_chord": outcome.by_chord,
        "can_retry": game and game.can_be_retried(outcome.now),
        "is_disclosed": game and not game.is_secret(outcome.now),
    }


def _progress(game: Game | None, now: datetime) -> Receipt:
    """The part of a receipt that changes as a game is played."""
    if game is None:
        return {"status": "idle", "count": 0, "clock": 0, "stamp": ""}
    receipt: Receipt = {
        "status": _page_status(game),
        "count": game.own_move_count,
        "clock": game.clock_ms(now),
        "stamp": visibility.stamp(game, now),
    }
    if game.practice:
        receipt["practice"] = True
    if game.lives > 1:
        receipt |= {"lives": game.lives_left, "frozenFor": game.freeze_left_ms(now)}
    if game.paused_at:
        receipt |= {"paused": True, "flags": game.mine_count - game.position.mines_left}
    elif game.started_at and game.is_counting_down(now):
        receipt["startsIn"] = (game.started_at - game.own_time(now)) // MILLISECOND + 1
    return receipt


def _refused(refusal: Refusal) -> Receipt:
    return {"refusal": {"code": refusal.code, "text": refusal.text, "wait": refusal.wait_ms}}


def _page_status(game: Game | None) -> str:
    if game is None:
        return "idle"
    return "lost" if game.status == State.EXPIRED else str(game.status)


def _position(game: Game, now: datetime) -> engine.Position:
    return visibility.position_seen(game, game.player_id, now)


def _verdict(outcome: Changed | WholeGame) -> str:
    context = verdict_context(outcome) | {"oob": True, "is_news": _is_news(outcome)}
    return render_to_string("games/verdict.html", context)


def _is_news(outcome: Changed | WholeGame) -> bool:
    """Whether this page ended the game, and is not just catching up with another that did."""
    if isinstance(outcome, Changed) or outcome.ack is not None:
        return True
    # A click that was on its way as the game ended is refused, and that reply replaces the verdict.
    ended_at = outcome.game.finished_at if outcome.game and outcome.refusal else None
    return ended_at is not None and outcome.now - ended_at < _LATE_CLICK
