"""RAWVF, the text format in which the Minesweeper community exchanges replays."""

from collections.abc import Iterator
from datetime import UTC
from typing import TYPE_CHECKING

from games.engine import Action, Look
from games.replays.recording import Recording, packed

if TYPE_CHECKING:
    from games.models import Game

_TILE_PIXELS = 16
_LEVELS = {"easy": "Beginner", "medium": "Intermediate", "hard": "Expert"}
_ENDS = {"won": "won", "lost": "boom"}
_EVENTS: dict[str, tuple[str, str]] = {
    Action.REVEAL: ("lc", "lr"),
    Action.FLAG: ("rc", "rr"),
    Action.CHORD: ("mc", "mr"),
}


def can_tell(game: "Game") -> bool:
    """A viewer shows one player's game, from its first click to its first mine."""
    return not (game.start_tiles or game.mines_hit or game.is_shared)


def write(recording: Recording, header: str, end: str) -> bytes:
    """The file, gzipped. This runs in a worker."""
    events = ("0.000 start", *_events(recording), end)
    return packed("\n".join((header, "Board:", *_board(recording), "Events:", *events, "")))


def header_of(game: "Game") -> str:
    ended_at = (game.finished_at or game.created_at).astimezone(UTC)
    fields = {
        "RawVF_Version": "Rev6",
        "Program": "Sweeper",
        # The format has no escapes, so a line break in a name would begin a field of its own.
        "Player": " ".join(game.player.get_full_name().split()),
        "Timestamp": f"{ended_at:%Y-%m-%d %H:%M:%S}",
        "Level": _LEVELS.get(game.level, "Custom"),
        "Width": game.width,
        "Height": game.height,
        "Mines": game.mine_count,
        "Marks": "Off",
        "Time": f"{game.time_ms / 1000:.3f}",
        "BBBV": game.bbbv,
        "Mode": _mode(game),
        "Status": "Won" if game.status == "won" else "Lost",
    }
    if game.lives > 1:
        fields["Lives"] = game.lives
    return "\n".join(f"{key}: {value}" for key, value in fields.items())


def end_of(game: "Game") -> str:
    """The last event. It has no time: the format's own reader takes a timed one for a click."""
    return _ENDS.get(game.status, "nonstandard")


def _mode(game: "Game") -> str:
    """The format's word for the greatest help that the player may have had."""
    # "Unfair prior knowledge": the mines could be known, from a hint or from another's game. The
    # format also has "Cheat", but the community's viewer refuses a file that says so.
    if game.practice or not game.is_solo:
        return "UPK"
    return "Classic" if game.mode == "classic" else "Lucky"


def _board(recording: Recording) -> Iterator[str]:
    width, layout = recording.minefield.grid.width, recording.minefield.layout
    cells = layout.replace(Look.HIDDEN, "0")
    return (cells[start : start + width] for start in range(0, len(cells), width))


def _events(recording: Recording) -> Iterator[str]:
    for action, tile, ms in recording.moves:
        column, row = recording.minefield.grid.place(tile)
        x, y = (place * _TILE_PIXELS + _TILE_PIXELS // 2 for place in (column, row))
        for event in _EVENTS[action]:
            yield f"{ms / 1000:.3f} {event} {column + 1} {row + 1} ({x} {y})"
