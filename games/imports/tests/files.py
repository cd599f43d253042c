"""Replay files in Metasweeper's format, version 3, written from moves."""

import struct
from random import Random

from games import engine
from games.engine import Action, Grid, Minefield, Position, Status

_PIXELS = 16
_EVENTS = {"mv": 1, "lc": 2, "lr": 3, "rc": 4, "rr": 5, "mc": 6, "mr": 7}
# Names that are no Action are other ways to make one.
_BUTTONS = {
    "reveal": ("lc", "lr"),
    "flag": ("rc", "rr"),
    "chord": ("mc", "mr"),
    "left-first": ("lc", "rc", "lr", "rr"),
    "right-first": ("rc", "lc", "lr", "rr"),
    "point": ("mv",),
}
_NO_CHECKSUM = b"\xff"

# A wall of mines down the middle, with an opening on each side.
WALL = Minefield.with_mines(Grid(7, 5), range(3, 35, 7))
WIN = [("reveal", 0, 0), ("flag", 3, 400), ("reveal", 6, 1250)]
LOSS = [("reveal", 0, 0), ("reveal", 10, 900)]


def evf(minefield=WALL, moves=WIN, *, won=True, time_ms=None, bbbv=None, started=1_700_000_000):
    """`moves` are (action, tile, milliseconds). What the file states can differ from them."""
    grid = minefield.grid
    time_ms = moves[-1][2] if time_ms is None else time_ms
    header = struct.pack(
        ">5BHBHH",
        *(3, 0x80 * won, 0, grid.height, grid.width, len(minefield.mines), _PIXELS, 0),
        bbbv or minefield.bbbv,
    )
    began = started * 10**6
    # The library reads the dates only of programs that it knows.
    texts = "元3.1.9", "Ada", "", "", str(began), str(began + time_ms * 1000), "", ""
    bits = minefield.layout.replace("*", "1").replace(".", "0") + "0" * (-grid.size % 8)
    parts = [header, time_ms.to_bytes(3), "".join(f"{text}\0" for text in texts).encode()]
    parts.append(int(bits, 2).to_bytes(len(bits) // 8))
    for action, tile, ms in moves:
        x, y = (place * _PIXELS + _PIXELS // 2 for place in grid.place(tile))
        for event in _BUTTONS[action]:
            parts += bytes([_EVENTS[event]]), ms.to_bytes(3), struct.pack(">HH", x, y)
    return b"".join([*parts, _NO_CHECKSUM])


def won_file(level, seed, pointer_moves=0):
    """A win by reveals alone, with so many movements of the pointer before each."""
    minefield = engine.deal(level, 0, Random(seed))
    position, moves = Position.untouched(level.grid, level.mines), []
    for tile in range(level.grid.size):
        if position.tiles[tile] == "." and tile not in minefield.mines:
            ms = tile * 150
            moves += [("point", tile, ms)] * pointer_moves + [("reveal", tile, ms)]
            position = engine.play(position, minefield, Action.REVEAL, tile)
    assert position.status == Status.WON
    return evf(minefield, moves)
