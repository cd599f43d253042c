"""From a file's mouse events to a game by our rules. This runs in a worker, which it may abort."""

from collections.abc import Iterator
from enum import Enum, auto
from typing import Any, NamedTuple

from games import engine
from games.engine import Action, Grid, Minefield, Position, Status
from games.imports.formats import MOST_MOVES, Format

_MINE = -1
# A program may read its clock for the result a moment apart from the last click.
_CLOCK_SLACK_MS = 100

# The action, the tile and the milliseconds.
TimedMove = tuple[Action, int, int]


class Flaw(Enum):
    BOARD_SIZE = auto()
    TOO_LONG = auto()
    UNFINISHED = auto()
    OTHER_RESULT = auto()


class Played(NamedTuple):
    minefield: Minefield
    end: Position
    moves: list[TimedMove]
    bbbv: int
    time_ms: int
    # In seconds since 1970, by the file's word.
    ended_at: float


def read(kind: Format, data: bytes) -> Played | Flaw:
    import ms_toollib

    video = getattr(ms_toollib, kind.reader)(raw_data=data)
    video.parse()
    grid = Grid(video.column, video.row)
    if not all(engine.MIN_SIDE <= side <= engine.MAX_SIDE for side in grid):
        return Flaw.BOARD_SIZE
    # Most formats state a win. Arbiter's is known only once the library has played it through.
    states_win = video.is_completed
    video.analyse()
    cells = (cell for row in video.board for cell in row)
    mines = [tile for tile, cell in enumerate(cells) if cell == _MINE]
    minefield, clicks = Minefield.with_mines(grid, mines), list(_clicks(video, grid))
    if len(clicks) > MOST_MOVES:
        return Flaw.TOO_LONG
    end, moves = _play(minefield, clicks)
    if (end.status == Status.WON) != (states_win or video.is_completed):
        return Flaw.OTHER_RESULT
    if end.status == Status.PLAYING:
        return Flaw.UNFINISHED
    *earlier, (action, tile, ms) = moves
    time_ms = video.rtime_ms
    if abs(ms - time_ms) > _CLOCK_SLACK_MS or video.bbbv != minefield.bbbv:
        return Flaw.OTHER_RESULT
    moves = [(*move[:2], min(move[2], time_ms)) for move in earlier] + [(action, tile, time_ms)]
    ended_at = video.start_time / 10**6 + time_ms / 1000
    return Played(minefield, end, moves, minefield.bbbv, time_ms, ended_at)


def _clicks(video: Any, grid: Grid) -> Iterator[TimedMove]:
    """The library follows the two buttons, and a click shows as a rise in one of its counts."""
    left = right = double = flags = 0
    for record in video.events:
        if not record.event.is_mouse():
            continue
        counts, action = record.key_dynamic_params, None
        if counts.double > double:
            action = Action.CHORD
        elif counts.left > left:
            action = Action.REVEAL
        # Other right clicks only begin a chord, or clear a question mark.
        elif counts.right > right and counts.flag != flags:
            action = Action.FLAG
        left, right, double, flags = counts.left, counts.right, counts.double, counts.flag
        if action:
            mouse = record.event.unwrap_mouse()
            x, y = mouse.x // video.pix_size, mouse.y // video.pix_size
            if x < grid.width and y < grid.height:
                yield action, grid.tile(x, y), round(record.time * 1000)


def _play(minefield: Minefield, clicks: list[TimedMove]) -> tuple[Position, list[TimedMove]]:
    """Up to the game's end, with a clock that starts at the first reveal and never goes back."""
    position = Position.untouched(minefield.grid, len(minefield.mines))
    moves: list[TimedMove] = []
    started_ms, clock_ms = None, 0
    for action, tile, ms in clicks:
        if started_ms is not None:
            clock_ms = max(clock_ms, ms - started_ms)
        elif engine.starts_game(position, action, tile):
            started_ms = ms
        position = engine.play(position, minefield, action, tile)
        moves.append((action, tile, clock_ms))
        if position.status != Status.PLAYING:
            break
    return position, moves
