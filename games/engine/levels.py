from dataclasses import dataclass

from .grid import Grid

CUSTOM = "custom"
MIN_SIDE, MAX_SIDE = 5, 100
_FIRST_OPENING = 9


@dataclass(frozen=True)
class Level:
    slug: str
    grid: Grid
    mines: int
    least_bbbv: int = 0
    never_mined: frozenset[int] = frozenset()


# The ranked levels.
LEVELS = {
    level.slug: level
    for level in (
        Level("easy", Grid(9, 9), mines=10, least_bbbv=5),
        Level("medium", Grid(16, 16), mines=40, least_bbbv=30),
        Level("hard", Grid(30, 16), mines=99, least_bbbv=100),
        Level("field", Grid(20, 20), mines=50, least_bbbv=35, never_mined=frozenset({0})),
    )
}


def most_mines(width: int, height: int) -> int:
    """How many mines leave room for a first reveal anywhere."""
    return width * height - _FIRST_OPENING


def custom_level(width: int, height: int, mines: int) -> Level:
    if not (MIN_SIDE <= width <= MAX_SIDE and MIN_SIDE <= height <= MAX_SIDE):
        raise ValueError(f"a board is {MIN_SIDE} to {MAX_SIDE} tiles each way")
    if not 1 <= mines <= most_mines(width, height):
        raise ValueError(f"this board holds 1 to {most_mines(width, height)} mines")
    return Level(CUSTOM, Grid(width, height), mines)
