"""A replay as the changes that each move made, so that its script needs no rules."""

from typing import NamedTuple

from games import engine
from games.analysis.recording import Recording, differences
from games.engine import Look


class Frame(NamedTuple):
    """The script reads these by position: see film.js."""

    ms: int
    action: str
    tile: int
    mines_left: int
    changed: list[int]
    # The new look of each changed tile.
    looks: str


def frames(recording: Recording) -> list[Frame]:
    """One for each move. The last also discloses the mines, as the game's end did."""
    film, mines_left = [], len(recording.minefield.mines)
    for step in recording.steps():
        if step.number < len(recording.moves):
            shown, changed = step.after, step.changed_tiles()
        else:
            shown = engine.disclose(step.after, recording.minefield)
            changed = differences(step.before, shown)
        for tile in changed:
            mines_left += step.before.tiles[tile] == Look.FLAG
            mines_left -= step.after.tiles[tile] == Look.FLAG
        looks = "".join([shown.tiles[tile] for tile in changed])
        film.append(Frame(step.ms, step.action, step.tile, mines_left, changed, looks))
    return film
