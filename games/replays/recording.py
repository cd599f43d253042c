"""A finished game's mines and moves, played again by the engine. This runs in a worker."""

import gzip
import json
import pickle
from collections import deque
from collections.abc import Callable, Iterator
from typing import Any, NamedTuple

from games import engine
from games.engine import Action, Look, Minefield, Position, Status


class Step(NamedTuple):
    number: int
    action: Action
    tile: int
    ms: int
    before: Position
    after: Position

    def aimed_at(self) -> set[int]:
        """The tiles that the player chose to open, without those that a zero or a win changed."""
        chosen = self.after.grid.around(self.tile) if self.action == Action.CHORD else [self.tile]
        old, new, closed = self.before.tiles, self.after.tiles, (Look.HIDDEN, Look.FLAG)
        return {tile for tile in chosen if old[tile] == Look.HIDDEN and new[tile] not in closed}

    def changed_tiles(self) -> list[int]:
        """Found by spreading from the move, so that the cost is the change's, not the board's."""
        old, new, around = self.before.tiles, self.after.tiles, self.after.grid.around
        if self.action == Action.FLAG or old == new:
            return [] if old == new else [self.tile]
        if self.after.status == Status.WON:
            return _differences(self.before, self.after)
        changed: set[int] = set()
        unvisited = [self.tile, *around(self.tile)]
        while unvisited:
            tile = unvisited.pop()
            if old[tile] != new[tile] and tile not in changed:
                changed.add(tile)
                unvisited += around(tile)
        return sorted(changed)


class Recording(NamedTuple):
    minefield: Minefield
    # The action, tile and milliseconds of each move.
    moves: list[tuple[str, int, int]]
    # Empty unless the game began from a given position.
    start_tiles: str = ""
    lives: int = 1

    @property
    def start(self) -> Position:
        untouched = Position.untouched(self.minefield.grid, len(self.minefield.mines))
        return untouched._replace(tiles=self.start_tiles or untouched.tiles)

    def steps(self) -> Iterator[Step]:
        before = self.start
        for number, (name, tile, ms) in enumerate(self.moves, start=1):
            action = Action(name)
            after = engine.play(before, self.minefield, action, tile, self.lives)
            yield Step(number, action, tile, ms, before, after)
            before = after


def read_moves(text: str) -> list[tuple[str, int, int]]:
    """The action, tile and milliseconds of each move, from games.models.moves_as_text."""
    rows = sorted((row.split() for row in text.split(",") if row), key=lambda row: int(row[0]))
    return [(action, int(tile), int(ms)) for _, action, tile, ms in rows]


def study(
    minefield: Minefield,
    moves: str,
    start_tiles: str,
    lives: int,
    job: Callable[..., Any],
    *arguments: Any,
) -> bytes:
    return pickle.dumps(
        job(Recording(minefield, read_moves(moves), start_tiles, lives), *arguments)
    )


def changes(recording: Recording) -> bytes:
    """What each move changed, as gzipped JSON, so that playback.js needs no rules.

    The last move also discloses the mines, as the game's end did.
    """
    moves, mines_left = [], recording.start.mines_left
    for step in recording.steps():
        if step.number < len(recording.moves):
            shown, changed = step.after, step.changed_tiles()
        else:
            shown = engine.disclose(step.after, recording.minefield)
            changed = _differences(step.before, shown)
        for tile in changed:
            mines_left += step.before.tiles[tile] == Look.FLAG
            mines_left -= step.after.tiles[tile] in (Look.FLAG, Look.HIT)
        looks = "".join([shown.tiles[tile] for tile in changed])
        moves.append((step.ms, step.action, step.tile, mines_left, changed, looks))
    return packed(json.dumps(moves, separators=(",", ":")))


def before_last_move(recording: Recording) -> Position:
    return deque(recording.steps(), maxlen=1).pop().before


def packed(text: str) -> bytes:
    """With no date, so that every process makes the same bytes."""
    return gzip.compress(text.encode(), compresslevel=6, mtime=0)


def _differences(before: Position, after: Position) -> list[int]:
    return [tile for tile, look in enumerate(after.tiles) if look != before.tiles[tile]]


def is_begun(position: Position) -> bool:
    return any(digit in position.tiles for digit in "012345678")
