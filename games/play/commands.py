"""Reads a game page's message as commands. docs/architecture.md describes the format."""

import json
import re
from typing import Any, NamedTuple

from accounts import guests
from accounts.sessions import SignIn
from games import limits, refusals
from games.engine import Action, View
from games.lifecycle import Seen
from games.models import TEAM_HANDLE

_HANDLE = re.compile(r"[0-9a-z-]{1,32}")
_ACTIONS = {action.value: action for action in Action}
_LARGEST = 2**31 - 1
_MOST_FLAGS_SEEN = 9


class MakeMove(NamedTuple):
    seq: int
    game: str
    number: int
    action: Action
    tile: int
    # Only in a shared game.
    view: View | None = None


class StartGame(NamedTuple):
    seq: int
    game: str
    choice: dict[str, str]
    seen: Seen | None = None


class SetPaused(NamedTuple):
    seq: int
    game: str
    paused: bool
    seen: Seen | None = None


Command = MakeMove | StartGame | SetPaused


class Message(NamedTuple):
    """With no commands, it asks whether the page's `game` and `stamp` are still the stored ones."""

    player: int | None
    epoch: int
    game: str
    stamp: str
    commands: tuple[Command, ...]
    # The page waits to be dealt a game, and has no use for the player's solo game.
    waits: bool = False

    def is_from(self, sign_in: SignIn) -> bool:
        """False for a page that was left open while somebody else signed in."""
        own = (None, sign_in.player_id)
        return self.player in own or (sign_in.is_guest and self.player == guests.PAGE_ID)


def parse(text: str) -> Message:
    """Raises a Refusal, and nothing else, for any text that is not a message."""
    if len(text.encode(errors="replace")) > limits.MESSAGE_BYTES:
        raise refusals.too_large()
    try:
        fields = json.loads(text)
    except (ValueError, RecursionError):
        raise refusals.malformed("JSON") from None
    steps = _field(fields, "steps", list)
    if len(steps) > limits.STEPS_PER_MESSAGE:
        raise refusals.too_large()
    return Message(
        player=_field(fields, "player", int) if "player" in fields else None,
        epoch=_count(fields, "epoch"),
        game=_handle(fields) if fields.get("game") else "",
        stamp=_field(fields, "stamp", str) if "stamp" in fields else "",
        commands=tuple(map(_command, steps)),
        waits=fields.get("waits") is True,
    )


def _command(fields: Any) -> Command:
    seq, game, action = _count(fields, "seq"), _handle(fields), _field(fields, "action", str)
    if action in _ACTIONS:
        number, tile = _count(fields, "number"), _count(fields, "tile")
        view = _view(fields) if game.startswith(TEAM_HANDLE) else None
        return MakeMove(seq, game, number, _ACTIONS[action], tile, view)
    if action == "new":
        if game.startswith(TEAM_HANDLE):
            raise refusals.malformed("game")
        choice = _field(fields, "choice", dict)
        if not all(isinstance(value, str) for value in choice.values()):
            raise refusals.malformed("choice")
        return StartGame(seq, game, choice, _seen(fields))
    if action in ("pause", "resume"):
        return SetPaused(seq, game, action == "pause", _seen(fields))
    raise refusals.malformed("action")


def _view(fields: Any) -> View:
    flags = _field(fields, "flags", list)
    if len(flags) > _MOST_FLAGS_SEEN or any(type(flag) is not int for flag in flags):
        raise refusals.malformed("flags")
    return View(frozenset(flags), fields.get("blind") is True)


def _seen(fields: Any) -> Seen | None:
    if "seen" not in fields:
        return None
    seen = _field(fields, "seen", dict)
    return Seen(_handle(seen) if seen.get("game") else "", _count(seen, "count"))


def _field(fields: Any, name: str, kind: type) -> Any:
    # Not isinstance, for which True is an int.
    if type(fields) is not dict or type(fields.get(name)) is not kind:
        raise refusals.malformed(name)
    return fields[name]


def _count(fields: Any, name: str) -> int:
    count: int = _field(fields, name, int)
    if not 0 <= count <= _LARGEST:
        raise refusals.malformed(name)
    return count


def _handle(fields: Any) -> str:
    handle: str = _field(fields, "game", str)
    if not _HANDLE.fullmatch(handle):
        raise refusals.malformed("game")
    return handle
