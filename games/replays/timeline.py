"""How far a recorded win had come at each moment: the pace of a ghost, or of a record."""

from typing import NamedTuple

from games.engine import Action
from games.replays.recording import Recording


class Timeline(NamedTuple):
    first_tile: int
    # The game's clock and the progress, at each move that opened tiles.
    points: list[tuple[int, float]]


def trace(recording: Recording) -> Timeline:
    first_tile, reached = 0, 0.0
    points: list[tuple[int, float]] = []
    for step in recording.steps():
        if step.action != Action.FLAG and (progress := step.after.progress) > reached:
            # Flags, and clicks on them, can come before the first tile.
            first_tile = first_tile if points else step.tile
            points.append((step.ms, round(progress, 4)))
            reached = progress
    return Timeline(first_tile, points)
