"""The rules of Minesweeper. No Django, no I/O, no clock; randomness is passed in."""

from .ahead import Ahead, look_ahead
from .dealing import deal, lay_mines
from .grid import Grid
from .levels import CUSTOM, LEVELS, MAX_SIDE, MIN_SIDE, Level, custom_level, most_mines
from .minefield import Minefield
from .position import Look, Position, Status
from .rules import (
    FREEZE_SECONDS,
    PARTY_LIVES,
    Action,
    Board,
    changes,
    disclose,
    freeze_ms,
    play,
    replay,
    starts_game,
)
from .together import View, as_meant

__all__ = [
    "CUSTOM",
    "FREEZE_SECONDS",
    "LEVELS",
    "MAX_SIDE",
    "MIN_SIDE",
    "PARTY_LIVES",
    "Action",
    "Ahead",
    "Board",
    "Grid",
    "Level",
    "Look",
    "Minefield",
    "Position",
    "Status",
    "View",
    "as_meant",
    "changes",
    "custom_level",
    "deal",
    "disclose",
    "freeze_ms",
    "lay_mines",
    "look_ahead",
    "most_mines",
    "play",
    "replay",
    "starts_game",
]
